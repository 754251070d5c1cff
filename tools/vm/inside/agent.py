"""Runs in the guest, and answers each line of JSON from the host with one line."""

import base64
import glob
import json
import os
import socket
import subprocess
import tempfile
import time


def run(command: str) -> tuple[int, str]:
    # A pipe would be held open by whatever the command leaves running.
    with tempfile.TemporaryFile(dir="/dev/shm") as output:
        status = subprocess.call(command, shell=True, stdout=output, stderr=output)
        output.seek(0)
        return status, output.read().decode(errors="replace")


def read(*paths: str) -> list[str]:
    contents = []
    for path in paths:
        with open(path, "rb") as file:
            contents.append(base64.b64encode(file.read()).decode())
    return contents


def write(path: str, content: str) -> None:
    with open(path, "wb") as file:
        file.write(base64.b64decode(content))


def get(port: int, route: str) -> str:
    with socket.create_connection(("127.0.0.1", port), timeout=30) as server:
        server.sendall(f"GET {route} HTTP/1.0\r\nHost: localhost:{port}\r\n\r\n".encode())
        with server.makefile("rb") as answer:
            return answer.read().decode()


def serve() -> None:
    # A tap must not become a hold because the guest is busy.
    os.sched_setscheduler(0, os.SCHED_FIFO | os.SCHED_RESET_ON_FORK, os.sched_param(1))
    while not (ports := glob.glob("/dev/vport*p1")):
        time.sleep(0.1)
    port = os.open(ports[0], os.O_RDWR)
    with open(port, "rb") as questions, open(port, "wb", closefd=False) as answers:
        while True:
            if not (line := questions.readline()):  # no host is connected
                time.sleep(0.1)
                continue
            name, *arguments = json.loads(line)
            try:
                answer = {"value": globals()[name](*arguments)}
            except OSError as error:
                answer = {"error": f"{name}: {error}"}
            answers.write(json.dumps(answer).encode() + b"\n")
            answers.flush()


if __name__ == "__main__":
    serve()
