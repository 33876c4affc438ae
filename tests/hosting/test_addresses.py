import ifaddr
import pytest

from clubladder.hosting import addresses, proxy
from ratings.errors import Refused


@pytest.fixture
def network(monkeypatch, settings):
    """Gives the computer these addresses."""
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = [], ""

    def network(*held):
        adapter = ifaddr.Adapter("card", "card", [ifaddr.IP(each, 24, "card") for each in held])
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])

    return network


def test_a_laptop_offers_its_wifi_address_and_accepts_its_others(network, settings, caplog):
    network("127.0.0.1", "172.17.0.1", ("fe80::1", 0, 1), "169.254.3.3", "192.168.1.20")
    assert addresses.configure("0.0.0.0", 8000) == settings.PUBLIC_URL == "http://192.168.1.20:8000"
    assert settings.ALLOWED_HOSTS[:2] == ["192.168.1.20", "172.17.0.1"]
    assert "CLUBLADDER_URL to http://172.17.0.1:8000." in caplog.text


def test_a_laptop_on_no_network_is_told_to_join_one(network):
    network("127.0.0.1")
    with pytest.raises(Refused, match="Join the Wi-Fi"):
        addresses.configure("0.0.0.0", 8000)


@pytest.mark.parametrize(
    ("url", "peer", "forwarded", "client"),
    [
        ("", "127.0.0.1", "203.0.113.7", "127.0.0.1"),
        ("http://laptop:8000", "192.168.1.9", "203.0.113.7", "192.168.1.9"),
        ("http://laptop", "192.168.1.9", "203.0.113.7", "192.168.1.9"),
        ("http://laptop", "127.0.0.1", "203.0.113.7", "203.0.113.7"),
        ("https://example.org", "10.0.0.2", "198.51.100.1, 203.0.113.7", "203.0.113.7"),
        ("https://example.org", "::ffff:127.0.0.1", "2001:db8:0:1:2:3:4:5", "2001:db8:0:1::"),
        ("https://example.org", "127.0.0.1", "nonsense", "127.0.0.1"),
        ("https://example.org", "", "203.0.113.7", "203.0.113.7"),
        ("https://example.org", "11.0.0.1", "203.0.113.7", "11.0.0.1"),
    ],
)
def test_only_a_proxy_is_believed_about_who_asks(settings, url, peer, forwarded, client):
    settings.PUBLIC_URL = url
    application = proxy.trust_forwarded_headers(lambda environ, start: environ, 8000)
    seen = application({"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}, None)
    assert seen["REMOTE_ADDR"] == client
