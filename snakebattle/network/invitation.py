"""An invitation: the host's address, its port, and the secret code that lets a guest in."""

import re
import secrets
from ipaddress import IPv4Address
from typing import NamedTuple, Self

from snakebattle.core.errors import SnakeBattleError
from snakebattle.core.text import plain

DEFAULT_PORT = 7777
LOOPBACK = "127.0.0.1"
ADDRESS_VARIABLE = "SNAKEBATTLE_ADDRESS"
"""The environment variable that gives `--host` its default, and so also applies to the menu."""

# Twelve of these 32 characters make 60 bits. The letters i, l and o are left out, as they look like digits.
_CODE_CHARACTERS = "0123456789abcdefghjkmnpqrstvwxyz"
_LOOK_ALIKES = str.maketrans("ilo", "110", "-")
_INVITATION = re.compile(
    r"(?:http://)?(?P<address>[a-z0-9._-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/(?P<code>[a-z0-9-]+)/?"
)
_VIRTUAL_INTERFACE = re.compile(r"docker|veth|br-|bridge|virbr|vmnet|vbox|virtual|vpn|tun|tap|wg", re.I)


class Invitation(NamedTuple):
    """All that a guest needs to join. As text it looks like `192.168.1.20:7777/k7m2-x9qp-4tfw`."""

    address: str
    port: int
    code: str

    @classmethod
    def parse(cls, text: str) -> Self:
        """Return the invitation in this text, which may also be the link, or raise SnakeBattleError.

        Without a port, it has `DEFAULT_PORT`.
        """
        found = _INVITATION.fullmatch(text.strip().lower())
        if not found or int(found["port"] or DEFAULT_PORT) not in range(1, 2**16):
            raise SnakeBattleError(
                f"{plain(text, 80)} is not an invitation. One looks like 192.168.1.20:7777/k7m2-x9qp-4tfw."
            )
        return cls(found["address"].strip("[]"), int(found["port"] or DEFAULT_PORT), found["code"])

    def __str__(self) -> str:
        return f"{self.address_and_port}/{self.code}"

    @property
    def address_and_port(self) -> str:
        """The invitation without its secret, as it stands in a URL or a message."""
        return f"[{self.address}]:{self.port}" if ":" in self.address else f"{self.address}:{self.port}"

    @property
    def is_loopback(self) -> bool:
        """Whether only the host's own machine can reach the address."""
        return self.address.startswith("127.") or self.address in ("localhost", "::1")

    @property
    def command(self) -> str:
        """The command that joins from a terminal."""
        return f"snakebattle join {self}"

    @property
    def link(self) -> str:
        """The URL that joins from a browser."""
        return f"http://{self}"


def new_code() -> str:
    """Return a random code of 60 bits, as three groups of four characters."""
    groups = ("".join(secrets.choice(_CODE_CHARACTERS) for _ in range(4)) for _ in range(3))
    return "-".join(groups)


def is_same_code(given: str, code: str) -> bool:
    """Compare two codes in constant time. Case, dashes and characters that look alike do not matter."""
    first, second = (each.lower().translate(_LOOK_ALIKES).encode(errors="replace") for each in (given, code))
    return secrets.compare_digest(first, second)


def machine_address() -> str:
    """Return the IPv4 address at which others most likely reach this machine, or loopback if it has none.

    It only lists the interfaces, and sends nothing. A real interface comes before a virtual one, such as a
    container's or a VPN's, and a private address before a public one.
    """
    import ifaddr

    candidates = []
    for interface in ifaddr.get_adapters():
        is_virtual = bool(_VIRTUAL_INTERFACE.search(interface.nice_name))
        for address in (IPv4Address(each.ip) for each in interface.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                candidates.append(((is_virtual, not address.is_private), str(address)))
    return min(candidates, key=lambda candidate: candidate[0])[1] if candidates else LOOPBACK
