### The compact layout, and what is said to a finger.

## The compact layout

dialog-menu = 메뉴
dialog-menu-tip = 도구, 경기, 보관함, 설정, 도움말
stroke-title = 스트로크
stroke-open-tip = 당점, 큐 각도, 세기와 숫자 입력
stroke-centre = 가운데로
guide-pull = { $speed } m/s  ·  놓으면 치기  ·  도로 올리면 취소
review-count = { $number } / { $count }

## What a finger does now

guide-aim-touch = 끌어서 조준  ·  큐를 아래로 당겨 치기
guide-hand-touch = 수구를 끌어 놓으세요
guide-set-up-touch = 공과 소품 끌기  ·  눌러서 선택
guide-dragging-touch = 손을 떼면 그 자리에
guide-choice-touch = 답을 누르세요
guide-computer-touch = 되돌리기로 내 샷을 무릅니다
guide-running-touch = 건너뛰기를 누르면 끝으로 갑니다
guide-paused-touch = 정지를 다시 누르면 이어집니다
guide-review-touch = 타임라인을 끌어 보세요
guide-report-touch = 그래프를 누르면 다른 샷
guide-retry-touch = 다시 치거나 정답 보기를 누르세요
guide-over-touch = 다시 보기로 이 경기를 돌아봅니다
guide-next-game-touch = 다음 경기로 매치가 이어집니다
guide-puzzle-solved-touch = 다음 퍼즐로 가거나 다시 쳐 보세요

## Without the names of keys

dialog-close-touch = 닫기
new-game-start-touch = 시작
welcome-start-touch = 시작
welcome-skip-touch = 건너뛰기
lag-take-break-touch = 먼저 치기
lead-play-touch = 경기 시작
lead-skip-touch = 바로 경기로
lead-aim-carom-touch = 두 빨간 공을 모두 맞히도록 그 사이를 겨누세요. 그곳을 누르거나 당구대를 끕니다.
lead-aim-pot-touch = 포켓 앞의 공을 겨누세요. 공을 누르거나 당구대를 끕니다.
lead-power-touch = 이제 오른쪽의 큐를 { $speed } m/s쯤까지 아래로 당겼다 놓으세요.
lead-shoot-touch = 선은 수구가 갈 길입니다. 치기를 누르세요.
lead-scored-touch = 잘 치셨습니다. 이것만 알면 되고, 나머지는 메뉴의 도움말에 있습니다.
settings-show-overlay-touch = 보이기
set-up-select-touch = 공이나 소품을 끌어 옮기세요. 누르면 위치를 입력하거나 붙이거나 지울 수 있습니다.
file-no-dialog-touch = 이 시스템에는 파일 대화 상자가 없습니다. 보관함에 파일 경로를 입력하세요.
library-path-touch = …또는 파일 경로 입력
advice-about-strokes-touch = 이기는 데 유리한 순서입니다. 누르면 그대로 맞춥니다. 숫자는 { $skill } 수준에서 뜻대로 될 확률입니다. 초록색은 수구를 세울 곳과 다음 샷입니다.
advice-about-choices-touch = 숫자는 { $skill } 수준에서의 승률입니다. 테이블 위의 버튼으로 답하세요.

help-controls-touch =
    동작 | 손가락
    조준 | 수구 둘레로 끌거나, 공이나 지점을 누릅니다
    미세 조준 | 조준 다이얼을 굴립니다. 양 끝을 누르면 0.01°씩 돕니다
    당점, 큐 각도 | 다이얼 옆의 공을 누른 뒤 큰 공이나 옆 그림을 끕니다. 두께, 세기, 숫자 입력도 그곳에 있습니다
    치기 | 오른쪽의 큐를 아래로 당겼다 놓습니다. 치기 버튼은 적힌 세기로 칩니다
    취소 | 놓기 전에 큐를 도로 올리거나 손가락을 옆으로 뺍니다
    프리볼 | 수구를 끕니다. 공은 손가락 위쪽에서 따라옵니다
    콜 | 포켓이나 테이블 아래의 버튼을 누릅니다
    확대 | 두 손가락을 벌리고, 함께 움직여 둘러봅니다. 자유 시점에서는 회전합니다
    패널 | 끌어서 넘깁니다. 화살표를 누르면 접힙니다
    사진으로 | 메뉴에서 실제 당구대를 찍으면 그 위에 코치의 답이 나옵니다
    그 밖의 것 | 오른쪽 위의 메뉴
