"""The cut for deal begins on the host's screen before the friend's name has arrived."""

from tools.verify.two_friends import TwoFriends


def test_the_cut_names_the_friend_who_deals_first(tmp_path, monkeypatch):
    monkeypatch.setattr("retro_crib.rules.match.first_dealer", lambda seed: 1)
    friends = TwoFriends(tmp_path)
    friends.host.platform.fast = False
    friends.host.press("screens", "invite", "classic", "play", "play")
    friends.wait(0.2).enter()
    for _ in range(50):
        if " first." in friends.host.words:
            break
        friends.wait(0.1)
    assert "Jo deals first." in friends.host.words
