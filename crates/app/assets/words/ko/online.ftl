### Playing a friend online.

## A new room

online = 친구와 대결
online-short = 온라인
online-tip = 링크를 보내 온라인으로 대결하거나, 하던 경기로 돌아가기 (U)
online-instead = 온라인 친구…
online-tab-new = 새 경기
online-tab-games = 내 경기와 참가
online-terms = 대결 조건
online-name = 내 이름
online-hints = 힌트, 경로, 다시 보기
online-hints-on = 허용
online-hints-off = 끔
online-clock = 제한 시간
online-clock-none = 없음
online-seconds = { $seconds }초
online-server = 서버
online-server-example = pool.example.org
online-server-about = 서버가 심판을 봅니다. 서버 주소를 입력하거나 “cueframe serve”로 직접 여세요. 주소는 기억해 둡니다.
online-needs-server = 먼저 서버 주소를 입력하세요.
online-create = 링크 만들기 (Enter)
online-create-touch = 링크 만들기
online-creating = 서버에 요청 중…

## Links

online-links = 링크
online-links-tip = 초대 링크와 관전 링크 (Ctrl+L)
online-links-title = 이 경기의 링크
online-link-join = 초대
online-link-watch = 관전
online-about-join = 친구에게 이 링크를 보내거나 QR 코드를 보여 주세요. 먼저 여는 한 사람이 상대가 됩니다.
online-about-watch = 이 링크가 있으면 누구나 볼 수 있지만 칠 수는 없습니다.
online-loopback = 주소가 “이 기기”를 가리키므로 친구는 이 링크를 열 수 없습니다. 다른 사람도 접속할 수 있는 서버를 그 네트워크 주소로 쓰세요.
online-local = 이 링크는 서버와 같은 네트워크에서만 열립니다.
online-copy = 링크 복사
online-share = 공유…
online-link-copied = 링크를 복사했습니다.
online-introduce = 이 이름 쓰기

## The player's games

online-games = 온라인 경기
online-no-games = 아직 온라인 경기가 없습니다.
online-some-game = 친구의 경기
online-title = { $game }, 상대 { $name }
online-title-watching = { $game } 관전
online-standing-invited = 참가 전
online-standing-alone = 친구를 기다리는 중
online-standing-own-turn = 내 차례
online-standing-others-turn = 상대 차례
online-standing-under-way = 진행 중
online-standing-over = 끝남
online-standing-gone = 없어짐
online-days-ago = { $days ->
    [0] 오늘
    [1] 어제
   *[other] { $days }일 전
}
online-open = 열기
online-connecting = 연결 중…
online-forget-question = 이 자리를 포기할까요? 이 경기로 다시 돌아올 수 없습니다.
online-forget-no = 아니요, 남겨 두기
online-forget-yes = 예, 포기하기
online-join-title = 친구의 경기에 참가
online-link = 받은 링크를 붙여 넣으세요
online-join = 참가
online-bad-link = 온전한 온라인 경기 링크가 아닙니다. 링크를 다시 받아 끝까지 복사하세요.

## At the table

online-friend = 친구
online-away = 자리 비움
online-offline = 연결 끊김
online-not-come = 입장 전
online-is-away = { $name } 님은 지금 접속해 있지 않습니다.
online-watchers = { $count }명 관전 중
online-alone = 친구가 아직 오지 않았습니다. 먼저 쳐도 됩니다.
online-invite = 초대
online-friend-came = { $name } 님이 들어왔습니다.
online-turn-waits = { $name } 님과의 온라인 경기가 기다리고 있습니다.
online-timed-out = { $name }: 제한 시간을 넘겼습니다.
online-over = 이 경기는 보관함에 남습니다.
online-review = 다시 보기
online-leave = 나가기
online-no-help = 이 방에서는 경기 중에 도움을 받을 수 없습니다.
online-no-change = 온라인 경기는 서버만 바꿀 수 있습니다.
action-waiting = 대기 중
action-rematch = 재대결
guide-online = 오른쪽 버튼을 끌어 시점 회전  ·  U 내 온라인 경기
guide-online-touch = 두 손가락으로 둘러보기
guide-online-over = Enter 재대결 요청  ·  R 다시 보기
guide-online-over-touch = 다시 보기로 이 경기를 볼 수 있습니다

## By consent

online-take-back = 무르기
online-take-back-tip = 마지막 샷을 무르자고 요청 (Z)
online-asks-take-back = { $name } 님이 마지막 샷을 무르자고 합니다.
online-asked-take-back = { $name } 님에게 마지막 샷을 무르자고 했습니다.
online-declined-take-back = { $name } 님이 무르기를 거절했습니다.
online-taken-back = 마지막 샷을 물렀습니다.
online-asks-rematch = { $name } 님이 재대결을 청합니다.
online-asked-rematch = { $name } 님에게 재대결을 청했습니다.
online-declined-rematch = { $name } 님이 재대결을 거절했습니다.
online-accept = 수락
online-decline = 거절
online-withdraw = 요청 취소

## What can be said

online-say = 한마디
online-say-tip = 정해진 말 가운데 하나 보내기
online-say-title = 한마디 보내기
online-said = { $name }: “{ $remark }”
remark-hello = 안녕하세요!
remark-good-luck = 잘 부탁합니다!
remark-nice-shot = 나이스 샷!
remark-unlucky = 아깝네요.
remark-sorry = 운이 좋았네요.
remark-thanks = 고맙습니다!
remark-one-moment = 잠시만요.
remark-good-game = 잘 쳤습니다!
remark-goodbye = 이만 가 볼게요.

## When something is wrong

online-unreachable = { $server } 서버에 연결할 수 없습니다.
online-other-page = 이 페이지에서 오는 접속을 받지 않는 서버일 수 있으니 서버의 페이지를 열어 보세요.
online-untrusted = { $server }의 인증서를 이 기기가 신뢰하지 않습니다.
online-garbled = { $server }에서 응답한 것은 이 게임이 쓸 수 있는 Cueframe 서버가 아닙니다. 서버 주소를 확인하세요.
online-retrying = 자리는 그대로이며, 계속 다시 연결해 봅니다.
online-move-waits = 연결되는 대로 방금 한 수를 보냅니다.
online-retry = 지금 연결
online-not-sent = 연결이 끊겨 보내지 못했습니다.
online-refused-too-old = 이 Cueframe은 서버보다 너무 오래된 버전입니다. 업데이트하거나, 브라우저라면 페이지를 새로 고치세요. 자리는 그대로입니다.
online-refused-too-new = { $server } 서버가 너무 오래된 버전입니다. 운영자에게 업데이트를 요청하세요.
online-refused-origin = { $server } 서버는 이 페이지에서 오는 접속을 받지 않습니다. 서버의 페이지를 여세요.
online-refused-no-room = 이 경기는 이제 서버에 없습니다. 보관 기간이 지났을 수 있습니다.
online-refused-bad-token = 서버가 모르는 링크나 자리입니다. 링크라면 다시 받아 끝까지 복사하세요.
online-refused-invitation-used = 이미 사용된 초대입니다. 직접 여셨다면 그 기기에서 이어서 하시고, 아니라면 새 초대를 받으세요.
online-refused-replaced = 이 자리가 너무 많은 다른 창에서 열려 있습니다.
online-refused-too-fast = 너무 빠릅니다. 잠시 기다리세요.
online-refused-out-of-turn = 내 차례가 아닙니다.
online-refused-not-now = 지금은 할 수 없습니다.
online-refused-bad-table = 서버가 이 테이블을 받지 않습니다. 표준 테이블을 고르세요. ({ $detail })
online-refused-too-costly = 서버가 이 샷을 계산하지 못했습니다. 다른 스트로크로 치세요.
online-refused-too-long = 서버가 허용하는 경기 길이에 이르렀습니다. 기권만 할 수 있습니다.
online-refused-too-many-watchers = 이 경기의 관전석이 가득 찼습니다.
online-refused-too-many-rooms = 이 네트워크에서 경기를 너무 많이 열었습니다. 나중에 다시 해 보세요.
online-refused-too-many-connections = 이 네트워크에서 열린 연결이 너무 많습니다.
online-refused-busy = 지금은 서버가 너무 바쁩니다.
online-refused-storage = 서버가 저장하지 못해 아무것도 바뀌지 않았습니다. 나중에 다시 해 보세요.
online-refused-stopping = 서버가 다시 시작하는 중입니다.
online-refused-other = 서버가 거절했습니다: { $detail }
