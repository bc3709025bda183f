"""The certificate that phones are served with."""

import datetime
import ipaddress
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from web.serving.lan import own_addresses
from web.storage.private_files import write_private

_LIFETIME = datetime.timedelta(days=800)  # Apple devices refuse more than 825


def _still_good(file: Path, now: datetime.datetime) -> bool:
    """Says whether the file has a certificate with a twentieth of its lifetime left, or more."""
    try:
        return x509.load_pem_x509_certificate(file.read_bytes()).not_valid_after_utc > now + _LIFETIME / 20
    except (OSError, ValueError):
        return False


def certificate(folder: Path) -> Path:
    """Returns the file with a self-signed certificate and its key, and makes one if need be.

    It is kept from one start to the next, so that phones warn less often.
    """
    file, now = folder / "certificate.pem", datetime.datetime.now(datetime.UTC)
    if _still_good(file, now):
        return file
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Zonkcam")])
    addresses = [x509.IPAddress(ipaddress.ip_address(address)) for address in {"127.0.0.1", *own_addresses()}]
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - datetime.timedelta(days=1))
        .not_valid_after(now + _LIFETIME)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost"), *addresses]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_private(file, [secret, signed.public_bytes(pem)])
    return file
