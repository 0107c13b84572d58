### From a photo of the table to the shot.

## Choosing a picture

dialog-photo = From a photo
dialog-photo-tip = See the coach's answer on a photo of a real table (N)
photo-open = Photo
photo-about = Photograph a real table, and see the coach's answer drawn on your photo.
photo-advice = Stand at one end, hold the camera high, and have all four cushions in view.
photo-private = The picture stays on this device, and is not saved.
photo-drop = You can also drop a picture here, or paste one with Ctrl+V.
photo-drop-touch = JPEG, PNG and WebP pictures can be read.
photo-game = Game
photo-setting-tip = Say which game and table the photo shows
photo-take = Take a photo
photo-browse = Choose a picture
photo-another-tip = Use another picture
photo-forget = Forget this photo
photo-done = Done
photo-close-tip = Back to the table; the photo waits (Esc)
photo-not-when-rated = Photos cannot be used in a rated game. The game waits while you are at the practice table.
photo-to-practice = Go to the practice table

## A picture that cannot be used

photo-heic = This is a HEIC picture, which cannot be read here. Export it as a JPEG, or on an iPhone choose Settings, Camera, Formats, Most Compatible.
photo-unsupported = This is not a JPEG, PNG or WebP picture. Save it as one of those, and open it again.
photo-damaged = This picture is damaged or incomplete. Copy it again, or take another.
photo-too-large = This picture is too large. The limits are { $megapixels } megapixels and { $mebibytes } MiB. Use a smaller copy, or a screenshot of it.
photo-too-small = This picture is too small to show a table. Use the full-size original.

## Reading it

photo-opening = Opening the picture…
photo-finding = Finding the table and the balls…
photo-finding-balls = Finding the balls…
photo-stop = Cancel
photo-stopped = The reading was stopped. Drag the four rings to the corners where the cushions' edges meet.
photo-no-table = No table was found. Drag the four rings to the corners where the cushions' edges meet, or use another picture with the whole table in view.
photo-misfit = No table has these corners. Drag each ring to a corner where the cushions' edges meet, even if it is outside the picture.
photo-corners-guide = A corner may be outside the picture. The wheel zooms out to reach it.
photo-corners-guide-touch = A corner may be outside the picture. Pinch to make room for it.
photo-use-corners = Find the balls

## Correcting it

photo-found = { $count ->
    [one] One ball was found.
   *[other] { $count } balls were found.
} Check them against the photo.
photo-doubtful = { $count ->
    [one] One ball is a guess, and has a question mark.
   *[other] { $count } balls are guesses, and have question marks.
}
photo-table-doubtful = The table's outline is a guess. If it is off the cushions' edges, drag its corners.
photo-unnumbered = The reds count as solids, and the yellows as stripes.
photo-no-cue-ball = The { $ball } cue ball is missing. Add it where it lies, or rename the ball that it is.
photo-crowded = The balls cannot all lie where they are marked. Remove any that are not there, and check the corners.
photo-fix-extra = Rename or remove the one marked “!”, or change the game.
photo-fix-missing = Add what is missing, or change the game.
photo-other-game = Change to { $game }
photo-guide = Click a ball to rename or remove it, or the cloth to add one. Drag balls and corners. The wheel zooms.
photo-guide-touch = Tap a ball to change it, or the cloth to add one. Drag the corners. Pinch to zoom.
photo-keys = N selects the next ball or corner, the arrows move it, and Delete removes it. A adds a ball.
photo-check = Check
photo-check-tip = Go through the balls that are guesses
photo-turn-round = Turn round
photo-turn-round-tip = Turn the table end for end
photo-head = Head
photo-baulk = Baulk
photo-which = Which ball is this?
photo-naming-guide = A name that is taken is swapped. Drag the ball to move it.
photo-remove = Remove
photo-remove-tip = There is no ball here (Delete)
photo-show = Show the shot

## Whose turn it is

photo-on-white = White to play
photo-on-yellow = Yellow to play
photo-on-open = Open table
photo-on-solids = On solids
photo-on-stripes = On stripes
photo-on-reds = On reds
photo-on-yellows = On yellows
photo-on-red = On a red
photo-on-lowest = Colours in order
photo-on-colour = On any colour

## The answer

photo-correct = Correct
photo-correct-tip = Change the balls or the corners
photo-earlier-tip = The stroke before (←)
photo-later-tip = The next stroke (→)
photo-chance = Each figure is the chance that the stroke does its job at your level ({ $skill }), if the balls lie exactly as marked. The white ring is the cue ball at contact. Green shows where to stop, and the next shot.
photo-play = Play it
photo-play-tip = Take this position and stroke to the practice table (Enter)
photo-keep = To copy, save or share this position, first take it to the practice table with “Play it”.
photo-on-table = This is the position in your photo. “From a photo” takes you back.
photo-on-table-touch = This is the position in your photo. The camera button takes you back.
