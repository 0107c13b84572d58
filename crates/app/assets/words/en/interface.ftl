### The panels. A control's `-tip` is shown when the pointer rests on it.

## Where things stand

status-running = { $name ->
    [You] Your shot is under way.
   *[other] { $name }'s shot is under way.
}
status-paused = { $name ->
    [You] Your shot is paused.
   *[other] { $name }'s shot is paused.
}
status-thinking = { $name } is thinking…
status-review = Review.
status-passed = Well played: that is it.
status-missed = Not yet. Try again, and compare with the dark line.
status-miscue = Miscue.
status-free = Free play: no rules apply.
status-under-way = The balls of this scene are already moving. Let them run.
player-you = You
player-1 = Player 1
player-2 = Player 2
player-ball-1 = White
player-ball-2 = Yellow

## What the mouse does now

guide-aim = Drag or click to aim  ·  Wheel sets power  ·  Enter shoots  ·  F1 for help
guide-hand = Drag the cue ball to place it (or M)  ·  Drag elsewhere to aim
guide-set-up = Drag balls and props  ·  Click or Tab selects  ·  M moves  ·  Delete removes
guide-dragging = Let go to put it down  ·  Esc puts it back
guide-carrying = Arrows move it  ·  Enter puts it down  ·  Esc puts it back
guide-charge = Release Space to hit  ·  Esc cancels
guide-mouse-stroke = Draw the mouse back, then push it through  ·  Release F to stop
guide-choice = Click a choice, or use the arrows and Enter
guide-computer = Right-drag orbits  ·  Z takes your last shot back
guide-running = Enter skips to the end  ·  Right-drag orbits
guide-paused = F5 resumes  ·  F6 steps  ·  F7 goes to the next event
guide-review = Drag the timeline or press ← →  ·  ↑ ↓ change shot  ·  Esc closes
guide-retry = Enter tries again  ·  H shows how  ·  R reviews
guide-over = Enter starts a new game  ·  R reviews this one

## The top bar and the tools

slot-game = Game
slot-game-tip = Back to the game (F8)
slot-practice = Practice
slot-practice-tip = To the practice table; the game waits (F8)
dialog-new-game = New game
dialog-new-game-tip = Choose a game and an opponent (F2)
dialog-library = Library
dialog-library-tip = Saved positions, replays and tables (F9)
dialog-settings = Settings
dialog-settings-tip = Language, aids, picture and sound (F10)
dialog-help = Help
dialog-help-tip = Rules and controls (F1)
dialog-close = Close (Esc)
drawer-close = ×
tool-undo = Undo
tool-undo-tip = Take back the last shot or change (Z)
tool-redo = Redo
tool-redo-tip = Bring back what was undone (Y)
tool-retry = Retry
tool-retry-tip = Put the balls back, with the same stroke ready (Backspace)
tool-review = Review
tool-review-tip = Watch the last shots on a timeline (R)
tool-hint = Hint
tool-hint-tip = Show how to play this position (H)
tool-aids = Aids
tool-aids-tip = How much of the shot is drawn beforehand (G)
tool-view = View
tool-view-tip = Behind the cue, overhead or free (1, 2, 3)
tool-set-up = Set up
tool-set-up-tip = Place balls and props on the practice table (4)
tool-learn = Learn
tool-learn-tip = Lessons, puzzles and diamond systems (5)
tool-tune = Tune
tool-tune-tip = Change the cloth, cushions, balls and cue (6)
aid-none = No aids
aid-ghost = Ghost ball
aid-paths = Paths
aid-fan = Error fan
aid-chance = Chance of scoring: { $percent }%
view-cue = Cue view
view-top = Top view
view-free = Free view

## The stroke

stroke-aim = Aim
stroke-aim-tip = Drag or type; the arrow keys turn 0.1°, or 0.01° with Shift
stroke-thickness = { $eighths }/8 ball
stroke-no-ball = no ball
stroke-spin = Tip
stroke-miscue = Miscue!
stroke-side = side
stroke-side-tip = In ball radii; positive is right (A, D)
stroke-height = up
stroke-height-tip = In ball radii; positive is follow (W, S)
stroke-elevation = Elevation
stroke-elevation-tip = The cue rises by itself over cushions, balls and props (↑, ↓)
stroke-lifted = lifted to clear
stroke-power = Power
stroke-power-tip = The cue's speed (Q, E or the wheel)
action-shoot = Shoot
action-run = Run
action-skip = Skip
action-retry = Try again
action-put-down = Put down
action-new-game = New game

## Calls

call-pot = Called: { $ball } in the ringed pocket
call-nominated = Nominated: { $ball }
call-pushing-out = Pushing out
call-nothing = No pot called
call-next-ball = Other ball
call-next-ball-tip = Call the next ball (Shift+C)
call-next-pocket = Other pocket
call-next-pocket-tip = Call the next pocket (C), or click one
call-safety = Safety
call-safety-tip = The turn ends, whatever drops (O)
call-push-out = Push out
call-push-out-tip = No ball need be hit; the opponent then chooses who plays (P)

## Hints and lessons

hints-title = The coach's advice
hints-searching = Searching…
hints-wait = Hints come when it is your turn.
hints-need-rules = Hints need to know what scores. Choose the rules under Set up.
learn-ready = Ready shots
learn-tricks = Trick shots
learn-drills = Drills
learn-streak = { $streak } in a row; best { $best }
learn-show = Show me
learn-show-tip = Set a stroke that works (H)
learn-leave = Leave the lesson

## Review

review-nothing = No shot has been played yet.
review-play = Play
review-pause = Pause
review-earlier = ←
review-earlier-tip = The shot before (↑)
review-later = →
review-later-tip = The shot after (↓)
review-shot = Shot { $number } of { $count }
review-try = Try it
review-try-tip = Take this position and stroke to the practice table
review-save = Save replay
review-resume = Resume game
review-close = Close
export-csv = CSV
export-csv-tip = Export every ball's trajectory
export-svg = SVG
export-svg-tip = Export a diagram of this shot
export-png = PNG
export-png-tip = Export a picture of this shot
export-scene = Export…
export-scene-tip = Write a scene file for the command line
plot-speed = Speed
plot-roll = Topspin
plot-side = Side spin
plot-ball = ball
plot-cushion = cushion
plot-pocket = pocket
plot-stroke = Cue { $speed } m/s, tip { $side }, { $height }
clock-pause = Pause
clock-pause-tip = Hold the clock (F5)
clock-step = Step
clock-step-tip = Forward 10 ms (F6)
clock-event = Event
clock-event-tip = Forward to the next event (F7)
clock-slower = −
clock-slower-tip = Slower (comma)
clock-faster = +
clock-faster-tip = Faster (full stop)

## Setting up

set-up-select = Drag a ball or a prop to move it. Click it to type its place, freeze it or remove it.
set-up-diamonds = Diamonds
set-up-short = short
set-up-long = long
set-up-diamonds-1-tip = Diamonds from the left cushion
set-up-diamonds-2-tip = Diamonds from the head cushion
set-up-metres = Metres
set-up-pose = Turn, size
set-up-material = Bounce, grip
set-up-mass = Mass
set-up-movable = Movable
set-up-movable-tip = A movable prop slides and falls. It starts with the mass that it would have in wood
set-up-restore = Stand up
set-up-restore-tip = Put the movable props back where they were set up
set-up-freeze-cushion = Freeze to cushion
set-up-freeze-ball = Freeze to ball
set-up-cue-ball = Cue ball
set-up-remove = Remove
set-up-add = Add
set-up-position = Position
set-up-rack = Rack
set-up-clear = Clear
set-up-save = Save
set-up-save-tip = Keep this position in the library (Ctrl+S)
set-up-table = Table
set-up-rules = Judge by
set-up-unjudged = These rules cannot be played with this cue ball on this table.
set-up-scene = Scene { $number } of { $count }
set-up-earlier = ←
set-up-later = →
rules-none = No rules
prop-post = Post
prop-block = Block
prop-ramp = Ramp
prop-zone = Target
prop-domino = Domino
prop-pin = Pin
prop-cube = Cube
prop-marble = Marble
table-carom-match = Match carom
table-carom-club = Club carom
table-pool-7ft = 7 ft pool
table-pool-8ft = 8 ft pool
table-pool-9ft = 9 ft pool
table-pool-tournament = 9 ft tournament
table-pool-bar = Bar table
table-snooker = Snooker table
table-own = My table
edit-taken = Something else is in the way.
edit-off-cloth = A ball cannot rest there.
edit-no-room = The table has no room for that.
edit-cue-ball = The cue ball stays. Make another ball the cue ball first.
edit-no-other-ball = There is no other ball to freeze it to.
edit-shape = A prop cannot have that shape.
edit-missing = That is no longer on the table.

## Tuning

model-simple = Simple
model-simple-tip = Textbook physics, with no throw or cushion friction (F4)
model-simple-in-use = Simple physics is in use.
model-realistic = Realistic
model-realistic-tip = Throw, cushion friction and miscues (F4)
model-realistic-in-use = Realistic physics is in use.
ball-condition = Balls
ball-condition-polished = Polished
ball-condition-polished-tip = Freshly cleaned balls, with the least throw
ball-condition-used = Used
ball-condition-used-tip = Balls as they are after some play, with more throw
ball-condition-chalky = Chalky
ball-condition-chalky-tip = Used balls with chalk marks, which now and then cling
tune-reset = Reset all
tune-reset-one = Reset
tune-name = Name of the table
tune-save = Save table

## A new game

family-carom = Carom
family-pool = Pool
family-snooker = Snooker
new-game-first = First player
new-game-second = Second player
new-game-person = Person
new-game-computer = Computer:
new-game-house = House rules
new-game-start = Start (Enter)
new-game-unfinished = The game under way will be kept in the library, to watch or resume.

## Files

file-open = Open…
file-open-tip = A scene, a position, a replay or a table (Ctrl+O)
file-copy = Copy
file-copy-tip = The position and stroke, as JSON (Ctrl+C)
file-paste = Paste
file-paste-tip = A scene in JSON (Ctrl+V)
share = Share
share-tip = A link to this position, shot or puzzle (Ctrl+L)
share-position = A link to this position is ready to paste.
share-shot = A link to this shot is ready to paste.
share-puzzle = A link to this puzzle is ready to paste.
file-copied = The position is on the clipboard.
file-saved = Saved as { $path }
file-failed = That did not work: { $error }
file-unsaved-mark = Not being saved
file-unsaved = Play goes on, but is not being saved: { $error }
file-left-alone = A file could not be used, and is left as it is: { $error }
file-no-dialog = This system has no file dialog. Copy the file in a file manager and press Ctrl+V, or type its path in the library.
file-table-in-use = This table is in use for practice. New games offer it as My table.
file-does-not-fit = A scene does not fit the table asked for, and keeps its own.
file-set-aside = The position that was on the practice table is in the library, as “{ $name }”.
file-left-over = A second saved game or practice was found. It is in the library, as “{ $name }”.
file-saved-again = Saving works again, and everything is saved.
library-path = …or type a file's path and press Enter
library-save = Save
library-delete = Delete?
library-positions = Positions
library-positions-name = Name this position
library-positions-empty = The balls and the stroke, to come back to.
library-replays = Replays
library-replays-name = Name this replay
library-replays-empty = Every finished game is kept here.
library-tables = Tables
library-tables-name = Name this table
library-tables-empty = A table with the physics that you tuned.

## Settings

settings-language = Language
language-system = System
language-en = English
language-ko = 한국어
settings-skill = Your level, for chances
settings-diamonds = Diamond numbers
diamonds-off = When setting up
diamonds-on = Always
settings-model = Physics
settings-quality = Picture
quality-auto = Automatic
quality-low = Low
quality-medium = Medium
quality-high = High
settings-scale = Size of panels
settings-volume = Sound
settings-mute = Mute
settings-overlay = Debug overlay
settings-show-overlay = Show (F3)

## The debug overlay

debug-forward = forward
debug-right = right
debug-up = up
debug-contact = contact
debug-velocity = velocity
debug-spin = spin
debug-cue-frame = Cue frame
debug-balls = Balls
debug-events = Events ({ $count })
debug-shapes = Shapes
debug-bounds = Bounds
debug-tree = Tree
debug-cells = Cells
debug-contacts = Contacts
debug-queries = Queries
debug-manifolds = Manifolds
debug-impulses = Impulses
debug-islands = Islands
debug-sleep = Sleep
debug-bodies = props awake { $a }, asleep { $b }
debug-time = t { $a } s   frame { $b } ms
debug-broad = paths { $a }, broad searches { $b }
debug-narrow = pair tests { $a }, solver steps { $b }
motion-resting = resting
motion-spinning = spinning
motion-rolling = rolling
motion-sliding = sliding
motion-flying = flying
motion-out = out of play

## Help: a line for each action, with its name, mouse and keys between bars

help-controls =
    Action | Mouse | Keys
    Aim | Drag the table; click a ball, a point or the plan | ← →; Tab for the next ball
    Thickness | Drag the picture of two balls | Square brackets: an eighth of a ball
    Tip | Drag on the ball's face | W A S D; X centres
    Elevation, power | Drag the side view; wheel or slider | ↑ ↓; Q, E
    Exact, finer | Click a number and type; hold Shift | T, then Tab between them; hold Shift
    Shoot | Shoot; or hold F, draw back and push through | Enter; or hold Space and release
    Ball in hand | Drag the cue ball | M, arrows, Enter
    Call | Click a pocket, or the buttons over the table | C pocket, Shift+C ball, O safety, P push out
    View | The view tool | 1, 2, 3; hold V to peek from above
    Orbit, zoom | Right-drag; middle-drag pans; Ctrl and wheel | I J K L; − and =
    Undo, redo, retry | The tools on the left | Z, Y, Backspace
    Review | Drag the timeline | R; ← → scrub, ↑ ↓ shot, comma and full stop for speed
    Coach's review | Review after a game; Coach in a replay | R after a game; H in a replay; Backspace tries a shot
    Aids, hint | The tools on the left | G; H, and H again to take one
    Set up, Learn, Tune | The tools on the left | 4, 5, 6; 7 puzzles, 8 systems; B enters the panel, Esc leaves
    Place things | Drag them; click to select | Tab selects, M moves, Delete removes
    From a photo | The top bar; or drop a picture | N; Ctrl+V pastes a picture
    Files | Library | Ctrl+O, Ctrl+S, Ctrl+C, Ctrl+V; Ctrl+L shares; F9; Page Down for the next scene
    Game, practice | The top bar | F2 new game, F8 swaps, 9 history, F10 settings, 0 mutes, Ctrl+Q quits the desktop game
    Play a friend | The top bar | U; at its table Z asks to take a shot back, and Ctrl+L shows the links
    Physics, debug | Settings | F4 model; F3 overlay, F5 pause, F6 step, F7 event
