"""What all of cribbage's scenes share: the seats, the open match, and the club that begins one."""
