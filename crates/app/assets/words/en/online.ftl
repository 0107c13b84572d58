### Playing a friend online.

## A new room

online = Play a friend
online-short = Online
online-tip = Play over the network by sending a link, or go back to such a game (U)
online-instead = A friend online…
online-tab-new = New game
online-tab-games = My games and joining
online-terms = With your friend
online-name = Your name
online-hints = Hints, paths and review
online-hints-on = Allowed
online-hints-off = Off
online-clock = Shot clock
online-clock-none = None
online-seconds = { $seconds } s
online-server = Server
online-server-example = pool.example.org
online-server-about = A server referees the game. Type the address of one, or start your own with “cueframe serve”. It is remembered.
online-needs-server = Type the address of a server first.
online-create = Make a link (Enter)
online-create-touch = Make a link
online-creating = Asking the server…

## Links

online-links = Links
online-links-tip = The invitation, and the link for watching (Ctrl+L)
online-links-title = Links to this game
online-link-join = Invitation
online-link-watch = For watching
online-about-join = Send this to your friend, or let them scan the code. The first to open it takes the other seat.
online-about-watch = Anyone who has this link can watch, and cannot play.
online-loopback = No friend can open this link, since its address means “this device”. Use a server that others can reach, by its address on the network.
online-local = This link opens only on the same network as the server.
online-copy = Copy the link
online-share = Share…
online-link-copied = The link is ready to paste.
online-introduce = Use this name

## The player's games

online-games = Online games
online-no-games = You have no online game yet.
online-some-game = A friend's game
online-title = { $game } with { $name }
online-title-watching = { $game }, watching
online-standing-invited = Not joined yet
online-standing-alone = Waiting for a friend
online-standing-own-turn = Your turn
online-standing-others-turn = Their turn
online-standing-under-way = Under way
online-standing-over = Over
online-standing-gone = Gone
online-days-ago = { $days ->
    [0] today
    [1] yesterday
   *[other] { $days } days ago
}
online-open = Open
online-connecting = Connecting…
online-forget-question = Give up this seat? You could never come back to the game.
online-forget-no = No, keep it
online-forget-yes = Yes, give it up
online-join-title = Join a friend
online-link = Paste their link here
online-join = Join
online-bad-link = That is not a whole link to an online game. Ask for it again, and copy all of it.

## At the table

online-friend = Friend
online-away = Away
online-offline = No connection
online-not-come = Not here yet
online-is-away = { $name } is not connected just now.
online-watchers = { $count } watching
online-alone = Your friend has not come yet. You may begin.
online-invite = Invite
online-friend-came = { $name } has joined.
online-turn-waits = Your online game with { $name } is waiting for you.
online-timed-out = { $name } ran out of time.
online-over = The game is kept in your library.
online-review = Review it
online-leave = Leave the table
online-no-help = This room allows no help while a game is on.
online-no-change = Only the server changes an online game.
action-waiting = Waiting
action-rematch = Rematch
guide-online = Right-drag to look around  ·  U for your online games
guide-online-touch = Pinch to look around
guide-online-over = Enter asks for a rematch  ·  R reviews
guide-online-over-touch = Review shows this game again

## By consent

online-take-back = Take back
online-take-back-tip = Ask to take the last shot back (Z)
online-asks-take-back = { $name } asks to take the last shot back.
online-asked-take-back = You have asked { $name } to take the last shot back.
online-declined-take-back = { $name } wants the shot to stand.
online-taken-back = The last shot has been taken back.
online-asks-rematch = { $name } asks for a rematch.
online-asked-rematch = You have asked { $name } for a rematch.
online-declined-rematch = { $name } has turned the rematch down.
online-accept = Agree
online-decline = No, thanks
online-withdraw = Never mind

## What can be said

online-say = Say
online-say-tip = Say one of a few phrases
online-say-title = Say something
online-said = { $name }: “{ $remark }”
remark-hello = Hello!
remark-good-luck = Good luck!
remark-nice-shot = Nice shot!
remark-unlucky = Unlucky.
remark-sorry = Sorry, a fluke.
remark-thanks = Thanks!
remark-one-moment = One moment.
remark-good-game = Good game!
remark-goodbye = I have to go.

## When something is wrong

online-unreachable = The server at { $server } cannot be reached.
online-other-page = It may not allow games from this page, so try its own.
online-untrusted = The certificate of { $server } is not one that this device trusts.
online-garbled = What answers at { $server } is not a Cueframe server that this game can talk to. Check the server's address.
online-retrying = Your seat is kept, and the game keeps trying.
online-move-waits = Your move is sent as soon as it is back.
online-retry = Try now
online-not-sent = That was not sent, since there is no connection.
online-refused-too-old = This copy of Cueframe is too old for the server. Update it, or in a browser reload the page. Your seat is kept.
online-refused-too-new = The server at { $server } is too old for this copy of Cueframe. Ask whoever runs it to update it.
online-refused-origin = The server at { $server } does not allow games from this page. Open the server's own page.
online-refused-no-room = This game is no longer on the server. It may have expired.
online-refused-bad-token = The server does not know this link or seat. If it is a link, ask for it again and copy all of it.
online-refused-invitation-used = This invitation has been used already. If that was you, go on from the device that you opened it on. Otherwise ask for a new one.
online-refused-replaced = This seat is now open in too many other windows.
online-refused-too-fast = That was too much at once. Wait a moment.
online-refused-out-of-turn = It is not your turn.
online-refused-not-now = That cannot be done at this point of the game.
online-refused-bad-table = The server does not play on this table. Choose a standard one. ({ $detail })
online-refused-too-costly = The server could not work that shot out. Play another stroke.
online-refused-too-long = This game is as long as the server allows. It can only be conceded.
online-refused-too-many-watchers = This game has all the watchers that it can.
online-refused-too-many-rooms = Too many games have been opened from your network. Try again later.
online-refused-too-many-connections = Too many connections are open from your network.
online-refused-busy = The server is too busy just now.
online-refused-storage = The server could not store that, so nothing has changed. Try again later.
online-refused-stopping = The server is restarting.
online-refused-other = The server has refused that: { $detail }
