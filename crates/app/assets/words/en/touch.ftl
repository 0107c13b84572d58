### The compact layout, and what is said to a finger. While the screen is being touched, a message
### whose id ends in `-touch` takes the place of the one without that ending.

## The compact layout

dialog-menu = Menu
dialog-menu-tip = Tools, games, the library, settings and help
stroke-title = The stroke
stroke-open-tip = Spin, elevation, power and the exact numbers
stroke-centre = Centre
guide-pull = { $speed } m/s  ·  Let go to shoot  ·  Slide back to cancel
review-count = { $number } / { $count }

## What a finger does now

guide-aim-touch = Drag to aim  ·  Pull the cue down to shoot
guide-hand-touch = Drag the cue ball to place it
guide-set-up-touch = Drag balls and props  ·  Tap to select
guide-dragging-touch = Let go to put it down
guide-choice-touch = Tap your answer
guide-computer-touch = Undo takes your last shot back
guide-running-touch = Skip goes to the end
guide-paused-touch = Pause lets the shot go on
guide-review-touch = Drag the timeline
guide-report-touch = Tap the graph to change shot
guide-retry-touch = Try again, or tap Show me
guide-over-touch = Review shows this game again
guide-next-game-touch = The match goes on with the next game
guide-puzzle-solved-touch = Go on to the next puzzle, or retry this one

## Without the names of keys

dialog-close-touch = Close
new-game-start-touch = Start
welcome-start-touch = Start
welcome-skip-touch = Skip
lag-take-break-touch = Open the match
lead-play-touch = Start the game
lead-skip-touch = Skip to the game
lead-aim-carom-touch = Aim between the two reds, to touch them both: tap there, or drag the table.
lead-aim-pot-touch = Aim at the ball by the pocket: tap it, or drag the table.
lead-power-touch = Now pull the cue on the right down to { $speed } m/s or so, and let go.
lead-shoot-touch = The line shows where the cue ball will go. Tap Shoot.
lead-scored-touch = Well played. That is all that you need, and Help in the menu lists the rest.
settings-show-overlay-touch = Show
set-up-select-touch = Drag a ball or a prop to move it. Tap it to type its place, freeze it or remove it.
file-no-dialog-touch = This system has no file dialog. Type the file's path in the library.
library-path-touch = …or type a file's path
advice-about-strokes-touch = The best for winning is first. Tap one to take it. Each figure is the chance that it does its job at your level ({ $skill }). Green shows where to stop, and the next shot.
advice-about-choices-touch = Each figure is your chance of winning at your level ({ $skill }). Give your answer with the buttons over the table.

help-controls-touch =
    Action | Finger
    Aim | Drag round the cue ball, or tap a ball or a place
    Aim finely | Roll the wheel. A tap on either end turns the cue by 0.01°
    Spin, elevation | Tap the ball beside the wheel, and drag on the large ball or on the side view. The thickness, the power and the exact numbers are there too
    Shoot | Pull the cue on the right down, and let go. Shoot plays the power that is written on it
    Back out | Slide the cue back up, or slide off it, before you let go
    Ball in hand | Drag the cue ball. It rides above your finger
    Call | Tap a pocket, or the buttons under the table
    Zoom | Pinch, and move both fingers to look around. In the free view they orbit
    Panels | Drag a panel to scroll it. Its arrow folds it away
    From a photo | In the menu: photograph a real table, and see the coach's answer on it
    All else | The menu at the top right
