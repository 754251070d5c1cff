"""The key that encrypts the owner's page, and its self-signed certificate. Both are in one file."""

import contextlib
import hashlib
import os
import secrets
import ssl
import sys
import tempfile
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from shutbox.files import write_whole

FILE = "owner-key.pem"
# Fixed, as the box may not know the date. Apple's systems refuse a certificate that lasts for more
# than 825 days, with no way past, unless it began before July 2019.
VALID_FROM, VALID_UNTIL = datetime(2019, 6, 1), datetime(2049, 12, 31)


def made() -> bytes:
    """The key and the certificate, as PEM."""
    from cryptography import x509  # here, as a box needs it once in its life
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    # Firefox has no way past a name or a serial number that it has seen with another key.
    name = x509.Name.from_rfc4514_string(f"CN=shutbox {secrets.token_hex(4)}")
    certificate = (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(VALID_FROM)
        .not_valid_after(VALID_UNTIL)
        # No authority: a phone that trusts it trusts the box for nothing else.
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        # Apple's systems want these two. The addresses change, so they are left out.
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("shutbox.local")]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


def keep(folder: Path, pem: bytes) -> None:
    write_whole(folder / FILE, _checksum(pem) + b"\n" + pem, 0o600)


def kept(folder: Path) -> bytes:
    """Nothing if the file is damaged. Raises OSError if it cannot be read."""
    checksum, _, pem = (folder / FILE).read_bytes().partition(b"\n")
    return pem if checksum == _checksum(pem) else b""


def _checksum(pem: bytes) -> bytes:
    """OpenSSL would load a key with a wrong bit, and then fail every handshake."""
    return b"# " + hashlib.sha256(pem).hexdigest().encode()


def fingerprint(pem: bytes) -> str:
    """The certificate's SHA-256, in pairs, as browsers show it."""
    certificate = pem[pem.index(ssl.PEM_HEADER.encode()) :].decode()
    return hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).digest().hex(" ").upper()


def context(pem: bytes) -> ssl.SSLContext:
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with _as_file(pem) as path:
        serving.load_cert_chain(path)
    return serving


@contextlib.contextmanager
def _as_file(pem: bytes) -> Iterator[Path]:
    """Python loads a key only from a file, and a worn card may take none."""
    with contextlib.ExitStack() as opened:
        if sys.platform == "linux" and hasattr(os, "memfd_create"):
            opened.callback(os.close, number := os.memfd_create(FILE))
            path = Path(f"/proc/self/fd/{number}")
        else:
            path = Path(opened.enter_context(tempfile.TemporaryDirectory()), FILE)
        path.write_bytes(pem)
        yield path
