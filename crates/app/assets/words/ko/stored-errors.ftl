### Why a saved game, the settings or the records cannot be read. The English is in the formats crate.

## The file

stored-other-kind = `{ $wanted }` 파일이 아니라 { $found } 파일입니다
stored-too-large = 파일 크기가 한도인 { $mebibytes } MiB를 넘게 됩니다
stored-no-scene = 장면이 하나도 들어 있지 않습니다
stored-too-many-scenes = 한 파일에서 장면을 { $limit }개까지만 열 수 있습니다
stored-out-of-range = { $least }부터 { $most }까지의 수여야 합니다. 적힌 값: { $found }
stored-more-passes = 성공 횟수가 시도 횟수보다 많습니다
stored-too-many-recent = 최근 { $limit }번까지만 기록합니다
game-version-zero = 버전은 1 이상이어야 합니다
game-unknown-name = { $name }(이)라는 이름은 없습니다. { $advice }
game-not-whole = { $least }부터 { $most }까지의 정수여야 합니다. 적힌 값: { $found }

## Positions and plays

stored-no-such-index = { $index }번 { $noun ->
        [ball] 공은
        [pocket] 포켓은
        [prop] 소품은
       *[venue] 테이블은
    } 없습니다. 0번부터 세어 모두 { $count }개입니다
stored-not-a-part = { $found }은(는) 이전 샷을 담은 파일의 이름이 아닙니다
stored-foreign-part = 다른 경기의 샷이 들어 있습니다
stored-no-balls = 칠 공이 하나는 있어야 합니다
stored-unplayable = 이 배치에서는 경기를 이어 갈 수 없습니다
stored-no-rules-apply = 이 샷에는 적용할 규칙이 없습니다
stored-not-shooters-ball = `cue_ball`이 칠 차례인 선수의 수구가 아닙니다
stored-not-one-action = `stroke`, `play`, `choice`, `concede` 가운데 하나만 적어야 합니다
stored-fate-count = 공 { $balls }개마다 하나씩 있어야 하는데 { $found }개입니다
stored-motion = { $part ->
        [duration] 샷의 시간이 음수이거나 너무 깁니다
        [segment] { $index }번 구간의 순서나 공 번호, 수치가 잘못되었습니다
        [ball] { $index }번 공의 구간이 모자랍니다
        [track] { $index }번 소품 궤적의 순서나 수치가 잘못되었습니다
       *[event] { $index }번 사건의 순서가 틀렸거나 구간과 맞지 않습니다
    }
game-too-many-balls = 공은 { $limit }개까지만 놓을 수 있습니다
game-unknown-reason = `{ $reason }` 판정에는 이런 `detail`과 `ball`이 없습니다

## The rules

option-value = { $least }부터 { $most }까지 { $step } 단위의 정수여야 합니다. 적힌 값: { $value }
rack-no-room = 테이블에 공 { $balls }개를 놓을 자리가 없습니다
rack-no-pins = `{ $game }` 경기에는 핀이 제자리에 놓인 테이블이 필요합니다
rack-no-pockets = `{ $game }` 경기에는 포켓이 있는 테이블이 필요합니다
state-foreign-ball = 이 경기에서는 `{ $name }` 공을 쓰지 않습니다
state-extra-ball = `{ $name }` 공이 너무 많습니다
state-missing-ball = 이 경기에는 { $name ->
        [cue-ball] 흰 수구가
        [two-reds] 빨간 공 두 개가
        [three-balls] 흰 공, 노란 공, 빨간 공이
        [eight] 8번 공이
        [numbered-ball] 번호 공이
        [colour] 컬러 공이
       *[object-ball] 빨간 공이나 컬러 공이
    } 필요합니다
state-moving = 공은 천 위에 멈춰 있어야 합니다
state-field = `{ $name }`의 값은 이 경기에서 나올 수 없습니다
stored-not-a-name = 이름은 눈에 보이는 글자로 1자에서 { $limit }자까지입니다
stored-more-missed = 놓친 샷이 시도한 샷보다 많습니다
stored-match-over = 이 경기 전에 매치가 이미 끝났습니다
stored-not-a-lag = 뱅킹은 규칙 없이 공 두 개로 하며, 각자 자기 공을 칩니다

link-not-a-link = 배치, 샷, 퍼즐의 링크가 아닙니다
link-damaged = 링크가 잘렸거나 바뀌었습니다. 다시 받아서 전체를 복사하세요
link-newer = 더 새로운 Cueframe에서 만든 링크입니다. 업데이트하면 열 수 있습니다
link-too-long = 링크에는 최대 { $limit }자까지 담을 수 있습니다. 파일로 보내세요

## Seats in online rooms

seat-not-a-server = 서버 주소가 아닙니다
seat-not-a-room = 방 이름이 아닙니다
seat-not-a-token = 토큰이 아닙니다
