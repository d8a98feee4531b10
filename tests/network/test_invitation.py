import ifaddr
import pytest

from snakebattle.core.errors import SnakeBattleError
from snakebattle.network.invitation import Invitation, is_same_code, machine_address, new_code

INVITATION = Invitation("127.0.0.1", 7777, "k7m2-x9qp-4tfw")


@pytest.mark.parametrize(
    "text",
    [str(INVITATION), INVITATION.link, f" {INVITATION.link.upper()}/\n", "127.0.0.1/k7m2-x9qp-4tfw"],
)
def test_an_invitation_is_read_as_people_paste_it(text):
    assert Invitation.parse(text) == INVITATION


def test_an_ipv6_address_keeps_its_brackets():
    assert str(Invitation.parse("[::1]:80/abc")) == "[::1]:80/abc"


@pytest.mark.parametrize("text", ["", "127.0.0.1:7777", "a:99999/b", "a:0/b", "me@a/b", "a/b/../c", "a/b?c"])
def test_other_text_is_no_invitation(text):
    with pytest.raises(SnakeBattleError, match="is not an invitation"):
        Invitation.parse(text)


def test_a_code_has_twelve_random_characters_out_of_32():
    codes = [new_code().replace("-", "") for _ in range(1000)]
    assert [len(set(column)) for column in zip(*codes, strict=True)] == [32] * 12


def test_a_code_may_be_misread_but_not_wrong():
    assert is_same_code("K7MOxl", "k7m0-x1")
    assert not any(is_same_code(given, "k7m0-x1") for given in ("", "k7m0", "k7m0-x2", "k7m0-x1é", "\udc80"))


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"Hyper-V Virtual Ethernet Adapter": "172.20.0.1", "Intel(R) Wi-Fi": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "169.254.3.4", "utun3": "10.8.0.2", "en0": "128.2.0.9"}, "128.2.0.9"),
        ({"eth0": "128.2.0.9", "eth1": "192.168.0.2"}, "192.168.0.2"),
        ({"lo": "127.0.0.1", "eth0": ("fe80::1", 0, 2)}, "127.0.0.1"),
    ],
)
def test_the_machines_address_is_that_of_its_real_network(interfaces, chosen, monkeypatch):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert machine_address() == chosen
