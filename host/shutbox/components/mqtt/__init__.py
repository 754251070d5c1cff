"""Telling an MQTT broker of the box. docs/mqtt.md lists the topics."""
