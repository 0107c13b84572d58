### The panels. A control's `-tip` is shown when the pointer rests on it.

## Where things stand

status-running = { $name } 차례: 공이 구르고 있습니다.
status-paused = { $name } 차례: 샷을 멈췄습니다.
status-thinking = { $name } 생각 중…
status-review = 다시 보기.
status-passed = 성공입니다. 잘 치셨습니다.
status-missed = 아직입니다. 어두운 선과 견주며 다시 쳐 보세요.
status-miscue = 큐 미스.
status-free = 자유 연습: 규칙 없이 칩니다.
status-under-way = 이 배치의 공은 이미 움직이고 있습니다. 굴려 보세요.
player-you = 플레이어
player-1 = 선수 1
player-2 = 선수 2
player-ball-1 = 흰 공
player-ball-2 = 노란 공

## What the mouse does now

guide-aim = 끌거나 클릭해 조준  ·  휠로 세기 조절  ·  Enter 치기  ·  F1 도움말
guide-hand = 수구를 끌어 놓기(또는 M)  ·  다른 곳을 끌어 조준
guide-set-up = 공과 소품 끌기  ·  클릭이나 Tab 선택  ·  M 이동  ·  Delete 삭제
guide-dragging = 놓으면 그 자리에  ·  Esc 제자리로
guide-carrying = 방향키로 이동  ·  Enter 놓기  ·  Esc 제자리로
guide-charge = Space를 놓으면 칩니다  ·  Esc 취소
guide-mouse-stroke = 마우스를 당겼다가 밀어 치기  ·  F를 놓으면 취소
guide-choice = 클릭하거나 방향키와 Enter로 선택
guide-computer = 오른쪽 버튼을 끌어 시점 회전  ·  Z 내 샷 되돌리기
guide-running = Enter 끝으로 건너뛰기  ·  오른쪽 버튼을 끌어 시점 회전
guide-paused = F5 계속  ·  F6 한 단계  ·  F7 다음 사건
guide-review = 타임라인을 끌거나 ← →  ·  ↑ ↓ 다른 샷  ·  Esc 닫기
guide-retry = Enter 다시 치기  ·  H 정답 보기  ·  R 다시 보기
guide-over = Enter 새 경기  ·  R 다시 보기

## The top bar and the tools

slot-game = 경기
slot-game-tip = 경기로 돌아가기 (F8)
slot-practice = 연습
slot-practice-tip = 연습 테이블로. 경기는 그대로 남습니다 (F8)
dialog-new-game = 새 경기
dialog-new-game-tip = 종목과 상대 고르기 (F2)
dialog-library = 보관함
dialog-library-tip = 저장한 배치, 리플레이, 테이블 (F9)
dialog-settings = 설정
dialog-settings-tip = 언어, 보조선, 화면, 소리 (F10)
dialog-help = 도움말
dialog-help-tip = 규칙과 조작법 (F1)
dialog-close = 닫기 (Esc)
drawer-close = ×
tool-undo = 되돌리기
tool-undo-tip = 마지막 샷이나 변경 되돌리기 (Z)
tool-redo = 다시 실행
tool-redo-tip = 되돌린 것 다시 실행 (Y)
tool-retry = 다시 치기
tool-retry-tip = 공을 제자리에 놓고 같은 스트로크 준비 (Backspace)
tool-review = 다시 보기
tool-review-tip = 지난 샷을 타임라인으로 보기 (R)
tool-hint = 힌트
tool-hint-tip = 이 배치를 치는 길 보기 (H)
tool-aids = 보조선
tool-aids-tip = 치기 전에 보여 줄 경로 (G)
tool-view = 시점
tool-view-tip = 큐 뒤, 위, 자유 시점 (1, 2, 3)
tool-set-up = 배치
tool-set-up-tip = 연습 테이블에 공과 소품 놓기 (4)
tool-learn = 배우기
tool-learn-tip = 과제, 퍼즐, 다이아몬드 시스템 (5)
tool-tune = 조율
tool-tune-tip = 천, 쿠션, 공, 큐의 성질 바꾸기 (6)
aid-none = 보조 없음
aid-ghost = 이미지 볼
aid-paths = 전체 경로
aid-fan = 오차 범위
aid-chance = 성공 확률: { $percent }%
view-cue = 큐 시점
view-top = 위 시점
view-free = 자유 시점

## The stroke

stroke-aim = 조준
stroke-aim-tip = 끌거나 입력하세요. 방향키는 0.1°, Shift와 함께 0.01°
stroke-thickness = 두께 { $eighths }/8
stroke-no-ball = 맞는 공 없음
stroke-spin = 당점
stroke-miscue = 큐 미스!
stroke-side = 좌우
stroke-side-tip = 공 반지름 단위, 양수는 오른쪽 (A, D)
stroke-height = 상하
stroke-height-tip = 공 반지름 단위, 양수는 밀어치기 (W, S)
stroke-elevation = 큐 각도
stroke-elevation-tip = 쿠션, 공, 소품에 걸리면 큐가 저절로 들립니다 (↑, ↓)
stroke-lifted = 자동으로 들림
stroke-power = 세기
stroke-power-tip = 큐의 속도 (Q, E 또는 휠)
action-shoot = 치기
action-run = 굴리기
action-skip = 건너뛰기
action-retry = 다시 치기
action-put-down = 놓기
action-new-game = 새 경기

## Calls

call-pot = 콜: { $ball } → 표시된 포켓
call-nominated = 지정: { $ball }
call-pushing-out = 푸시 아웃 선언
call-nothing = 콜 없음
call-next-ball = 다른 공
call-next-ball-tip = 다음 공 지정 (Shift+C)
call-next-pocket = 다른 포켓
call-next-pocket-tip = 다음 포켓 지정 (C). 포켓을 클릭해도 됩니다
call-safety = 세이프티
call-safety-tip = 공이 들어가도 차례를 넘깁니다 (O)
call-push-out = 푸시 아웃
call-push-out-tip = 공을 맞히지 않아도 됩니다. 다음 차례는 상대가 정합니다 (P)

## Hints and lessons

hints-title = 코치의 조언
hints-searching = 찾는 중…
hints-wait = 내 차례가 되면 힌트가 나옵니다.
hints-need-rules = 힌트에는 득점 규칙이 필요합니다. 배치에서 규칙을 고르세요.
learn-ready = 기본 샷
learn-tricks = 묘기 샷
learn-drills = 연습 과제
learn-streak = 연속 { $streak }회 · 최고 { $best }회
learn-show = 정답 보기
learn-show-tip = 성공하는 스트로크로 맞추기 (H)
learn-leave = 과제 끝내기

## Review

review-nothing = 아직 친 샷이 없습니다.
review-play = 재생
review-pause = 일시 정지
review-earlier = ←
review-earlier-tip = 이전 샷 (↑)
review-later = →
review-later-tip = 다음 샷 (↓)
review-shot = 샷 { $number } / { $count }
review-try = 직접 쳐 보기
review-try-tip = 이 배치와 스트로크를 연습 테이블로 가져가기
review-save = 리플레이 저장
review-resume = 이어서 경기
review-close = 닫기
export-csv = CSV
export-csv-tip = 모든 공의 궤적 내보내기
export-svg = SVG
export-svg-tip = 이 샷의 도면 내보내기
export-png = PNG
export-png-tip = 이 샷의 그림 내보내기
export-scene = 내보내기…
export-scene-tip = 명령줄에서 쓸 장면 파일로 저장
plot-speed = 속도
plot-roll = 전진 회전
plot-side = 옆회전
plot-ball = 공
plot-cushion = 쿠션
plot-pocket = 포켓
plot-stroke = 큐 { $speed } m/s, 당점 { $side }, { $height }
clock-pause = 정지
clock-pause-tip = 시간 멈추기 (F5)
clock-step = 단계
clock-step-tip = 10 ms 앞으로 (F6)
clock-event = 사건
clock-event-tip = 다음 사건으로 (F7)
clock-slower = −
clock-slower-tip = 느리게 (쉼표)
clock-faster = +
clock-faster-tip = 빠르게 (마침표)

## Setting up

set-up-select = 공이나 소품을 끌어 옮기세요. 클릭하면 위치를 입력하거나 붙이거나 지울 수 있습니다.
set-up-diamonds = 포인트
set-up-short = 단축
set-up-long = 장축
set-up-diamonds-1-tip = 왼쪽 쿠션에서 센 포인트
set-up-diamonds-2-tip = 헤드 쿠션에서 센 포인트
set-up-metres = 미터
set-up-pose = 방향, 크기
set-up-material = 반발, 마찰
set-up-mass = 질량
set-up-movable = 움직임
set-up-movable-tip = 움직이는 소품은 밀리고 넘어집니다. 처음 질량은 나무로 만들었을 때의 값입니다
set-up-restore = 다시 세우기
set-up-restore-tip = 움직이는 소품을 처음 놓은 자리에 되돌리기
set-up-freeze-cushion = 쿠션에 붙이기
set-up-freeze-ball = 공에 붙이기
set-up-cue-ball = 수구로
set-up-remove = 지우기
set-up-add = 추가
set-up-position = 배치
set-up-rack = 초구 배치
set-up-clear = 비우기
set-up-save = 저장
set-up-save-tip = 이 배치를 보관함에 저장 (Ctrl+S)
set-up-table = 테이블
set-up-rules = 적용할 규칙
set-up-unjudged = 이 테이블과 수구로는 이 규칙을 적용할 수 없습니다.
set-up-scene = 장면 { $number } / { $count }
set-up-earlier = ←
set-up-later = →
rules-none = 규칙 없음
prop-post = 기둥
prop-block = 블록
prop-ramp = 경사대
prop-zone = 목표 구역
prop-domino = 도미노
prop-pin = 핀
prop-cube = 큐브
prop-marble = 구슬
table-carom-match = 대대
table-carom-club = 중대
table-pool-7ft = 포켓 7피트
table-pool-8ft = 포켓 8피트
table-pool-9ft = 포켓 9피트
table-pool-tournament = 대회용 9피트
table-pool-bar = 바 테이블
table-snooker = 스누커 테이블
table-own = 내 테이블
edit-taken = 그 자리에 다른 것이 있습니다.
edit-off-cloth = 거기에는 공을 놓을 수 없습니다.
edit-no-room = 테이블에 놓을 자리가 없습니다.
edit-cue-ball = 수구는 지울 수 없습니다. 먼저 다른 공을 수구로 정하세요.
edit-no-other-ball = 붙일 다른 공이 없습니다.
edit-shape = 소품을 그런 모양으로 만들 수 없습니다.
edit-missing = 이제 테이블에 없습니다.

## Tuning

model-simple = 단순
model-simple-tip = 스로와 쿠션 마찰이 없는 교과서 물리 (F4)
model-simple-in-use = 단순 물리를 사용합니다.
model-realistic = 사실적
model-realistic-tip = 스로, 쿠션 마찰, 큐 미스 포함 (F4)
model-realistic-in-use = 사실적 물리를 사용합니다.
ball-condition = 공 상태
ball-condition-polished = 광택
ball-condition-polished-tip = 갓 닦아 스로가 가장 적은 공
ball-condition-used = 사용감
ball-condition-used-tip = 한동안 쳐서 스로가 더 생기는 공
ball-condition-chalky = 초크 자국
ball-condition-chalky-tip = 초크 자국이 묻어 가끔 달라붙는 공
tune-reset = 모두 초기화
tune-reset-one = 초기화
tune-name = 테이블 이름
tune-save = 테이블 저장

## A new game

family-carom = 캐롬
family-pool = 포켓볼
family-snooker = 스누커
new-game-first = 첫 번째 선수
new-game-second = 두 번째 선수
new-game-person = 사람
new-game-computer = 컴퓨터:
new-game-house = 하우스 룰
new-game-start = 시작 (Enter)
new-game-unfinished = 진행 중인 경기는 보관함에 남아, 다시 보거나 이어서 할 수 있습니다.

## Files

file-open = 열기…
file-open-tip = 장면, 배치, 리플레이, 테이블 파일 (Ctrl+O)
file-copy = 복사
file-copy-tip = 배치와 스트로크를 JSON으로 (Ctrl+C)
file-paste = 붙여넣기
file-paste-tip = JSON 장면 (Ctrl+V)
share = 공유
share-tip = 이 배치, 샷, 퍼즐의 링크 (Ctrl+L)
share-position = 이 배치의 링크를 붙여 넣을 수 있습니다.
share-shot = 이 샷의 링크를 붙여 넣을 수 있습니다.
share-puzzle = 이 퍼즐의 링크를 붙여 넣을 수 있습니다.
file-copied = 배치를 클립보드에 복사했습니다.
file-saved = 저장했습니다: { $path }
file-failed = 실패했습니다: { $error }
file-unsaved-mark = 저장되지 않고 있습니다
file-unsaved = 계속 칠 수 있지만 저장되지 않습니다: { $error }
file-left-alone = 쓸 수 없는 파일을 그대로 두었습니다: { $error }
file-no-dialog = 이 시스템에는 파일 대화 상자가 없습니다. 파일 관리자에서 파일을 복사해 Ctrl+V를 누르거나 보관함에 경로를 입력하세요.
file-table-in-use = 연습에 이 테이블을 사용합니다. 새 경기에서는 내 테이블을 고르세요.
file-does-not-fit = 장면이 지정한 테이블에 맞지 않아 원래 테이블을 사용합니다.
file-set-aside = 연습 테이블에 있던 배치는 보관함에 저장했습니다: { $name }
file-left-over = 저장된 경기나 연습이 하나 더 있어 보관함으로 옮겼습니다: { $name }
file-saved-again = 다시 저장할 수 있게 되어 모두 저장했습니다.
library-path = …또는 파일 경로를 입력하고 Enter
library-save = 저장
library-delete = 삭제할까요?
library-positions = 배치
library-positions-name = 지금 배치의 이름
library-positions-empty = 공의 위치와 스트로크를 저장해 둡니다.
library-replays = 리플레이
library-replays-name = 지금 리플레이의 이름
library-replays-empty = 끝난 경기는 모두 여기에 남습니다.
library-tables = 테이블
library-tables-name = 지금 테이블의 이름
library-tables-empty = 조율한 물리를 테이블로 저장합니다.

## Settings

settings-language = 언어
language-system = 시스템 설정
language-en = English
language-ko = 한국어
settings-skill = 확률에 쓸 내 실력
settings-diamonds = 포인트 번호
diamonds-off = 배치할 때만
diamonds-on = 항상
settings-model = 물리
settings-quality = 화질
quality-auto = 자동
quality-low = 낮음
quality-medium = 보통
quality-high = 높음
settings-scale = 패널 크기
settings-volume = 소리
settings-mute = 음소거
settings-overlay = 디버그 표시
settings-show-overlay = 보이기 (F3)

## The debug overlay

debug-forward = 앞
debug-right = 오른쪽
debug-up = 위
debug-contact = 접점
debug-velocity = 속도
debug-spin = 회전
debug-cue-frame = 큐 좌표계
debug-balls = 공
debug-events = 사건 ({ $count })
debug-shapes = 형상
debug-bounds = 경계
debug-tree = 트리
debug-cells = 격자
debug-contacts = 접촉
debug-queries = 질의
debug-manifolds = 접촉면
debug-impulses = 충격량
debug-islands = 아일랜드
debug-sleep = 휴면
debug-bodies = 소품 활동 { $a }, 휴면 { $b }
debug-time = t { $a } s   프레임 { $b } ms
debug-broad = 경로 { $a }, 광역 탐색 { $b }
debug-narrow = 쌍 검사 { $a }, 풀이 단계 { $b }
motion-resting = 정지
motion-spinning = 제자리 회전
motion-rolling = 구름
motion-sliding = 미끄러짐
motion-flying = 공중
motion-out = 아웃

## Help: a line for each action, with its name, mouse and keys between bars

help-controls =
    동작 | 마우스 | 키보드
    조준 | 테이블 끌기, 공·지점·작은 지도 클릭 | ← →, Tab 다음 공
    두께 | 두 공이 겹친 그림 끌기 | 대괄호 키로 1/8씩
    당점 | 공 그림 위에서 끌기 | W A S D, X 가운데
    큐 각도, 세기 | 옆 그림 끌기, 휠이나 슬라이더 | ↑ ↓, Q와 E
    직접 입력, 미세 조정 | 숫자를 클릭해 입력, Shift 누른 채 | T 다음 Tab으로 이동, Shift 누른 채
    치기 | 치기 버튼, 또는 F를 누른 채 당겼다 밀기 | Enter, 또는 Space를 눌렀다 놓기
    프리볼 | 수구 끌기 | M, 방향키, Enter
    콜 | 포켓이나 테이블 위 버튼 클릭 | C 포켓, Shift+C 공, O 세이프티, P 푸시 아웃
    시점 | 시점 도구 | 1, 2, 3, V를 누르면 잠깐 위에서
    회전, 확대 | 오른쪽 끌기, 가운데 끌기로 이동, Ctrl과 휠 | I J K L, −와 =
    되돌리기, 다시 치기 | 왼쪽 도구 | Z, Y, Backspace
    다시 보기 | 타임라인 끌기 | R, ← → 탐색, ↑ ↓ 샷, 쉼표와 마침표로 속도
    코치의 복기 | 경기 뒤 다시 보기, 리플레이에서 복기 | 경기 뒤 R, 리플레이에서 H, Backspace 다시 치기
    보조선, 힌트 | 왼쪽 도구 | G, H, 다시 H로 길 선택
    배치, 배우기, 조율 | 왼쪽 도구 | 4, 5, 6, 7 퍼즐, 8 시스템, B로 패널에 들어가고 Esc로 나오기
    공과 소품 놓기 | 끌어 옮기고 클릭해 선택 | Tab 선택, M 이동, Delete 삭제
    사진으로 | 위쪽 막대, 또는 사진 끌어다 놓기 | N, Ctrl+V 사진 붙여넣기
    파일 | 보관함 | Ctrl+O, Ctrl+S, Ctrl+C, Ctrl+V, Ctrl+L 공유, F9, Page Down 다음 장면
    경기, 연습 | 위쪽 막대 | F2 새 경기, F8 전환, 9 전적, F10 설정, 0 음소거, Ctrl+Q 데스크톱 게임 종료
    친구와 대결 | 위쪽 막대 | U, 온라인 테이블에서 Z 무르기 요청, Ctrl+L 링크
    물리, 디버그 | 설정 | F4 모델, F3 표시, F5 정지, F6 단계, F7 사건
