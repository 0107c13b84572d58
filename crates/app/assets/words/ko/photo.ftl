### From a photo of the table to the shot.

## Choosing a picture

dialog-photo = 사진으로
dialog-photo-tip = 실제 당구대 사진 위에서 코치의 답 보기 (N)
photo-open = 사진
photo-about = 실제 당구대를 찍으면 그 사진 위에 코치의 답을 그려 드립니다.
photo-advice = 짧은 쿠션 쪽에 서서 카메라를 높이 들고, 네 쿠션이 모두 나오게 찍으세요.
photo-private = 사진은 이 기기 밖으로 나가지 않으며 저장되지도 않습니다.
photo-drop = 사진을 여기에 끌어다 놓거나 Ctrl+V로 붙여넣어도 됩니다.
photo-drop-touch = JPEG, PNG, WebP 사진을 읽을 수 있습니다.
photo-game = 종목
photo-setting-tip = 사진 속 종목과 테이블 고르기
photo-take = 사진 찍기
photo-browse = 사진 고르기
photo-another-tip = 다른 사진 쓰기
photo-forget = 이 사진 버리기
photo-done = 완료
photo-close-tip = 테이블로 돌아가기. 사진은 그대로 둡니다 (Esc)
photo-not-when-rated = 레이팅 경기 중에는 사진을 쓸 수 없습니다. 연습 테이블에 있는 동안 경기는 그대로 기다립니다.
photo-to-practice = 연습 테이블로 가기

## A picture that cannot be used

photo-heic = HEIC 사진은 읽을 수 없습니다. JPEG로 내보내거나, 아이폰의 설정, 카메라, 포맷에서 ‘높은 호환성’을 고르세요.
photo-unsupported = JPEG, PNG, WebP 사진이 아닙니다. 그중 하나로 저장해서 다시 여세요.
photo-damaged = 사진이 손상되었거나 중간에 끊겼습니다. 다시 복사하거나 새로 찍으세요.
photo-too-large = 사진이 너무 큽니다. 한도는 { $megapixels }메가픽셀, { $mebibytes } MiB입니다. 크기를 줄이거나 화면을 캡처해서 쓰세요.
photo-too-small = 사진이 너무 작아 당구대를 알아볼 수 없습니다. 원본 크기의 사진을 쓰세요.

## Reading it

photo-opening = 사진을 여는 중…
photo-finding = 당구대와 공을 찾는 중…
photo-finding-balls = 공을 찾는 중…
photo-stop = 취소
photo-stopped = 읽기를 멈췄습니다. 고리 네 개를 쿠션 날이 만나는 모서리로 끌어 놓으세요.
photo-no-table = 당구대를 찾지 못했습니다. 고리 네 개를 쿠션 날이 만나는 모서리로 끌어 놓거나, 당구대가 다 나온 다른 사진을 쓰세요.
photo-misfit = 이 모서리에 맞는 당구대가 없습니다. 사진 밖이라도 좋으니 고리마다 쿠션 날이 만나는 모서리에 놓으세요.
photo-corners-guide = 모서리는 사진 밖에 있어도 됩니다. 휠로 축소하면 닿습니다.
photo-corners-guide-touch = 모서리는 사진 밖에 있어도 됩니다. 두 손가락으로 축소하면 닿습니다.
photo-use-corners = 공 찾기

## Correcting it

photo-found = 공 { $count }개를 찾았습니다. 사진과 맞는지 확인하세요.
photo-doubtful = 물음표가 붙은 공 { $count }개는 확실하지 않습니다.
photo-table-doubtful = 당구대의 윤곽이 확실하지 않습니다. 쿠션 날에서 벗어났다면 모서리를 끌어 맞추세요.
photo-unnumbered = 빨간 공은 단색, 노란 공은 줄무늬 공으로 칩니다.
photo-no-cue-ball = 수구인 { $ball }이 없습니다. 그 자리에 공을 더하거나, 잘못 붙은 이름을 고치세요.
photo-crowded = 표시한 자리에 공을 모두 놓을 수 없습니다. 없는 공은 지우고 모서리를 확인하세요.
photo-fix-extra = “!”가 붙은 공을 고치거나 지우세요. 아니면 종목을 바꾸세요.
photo-fix-missing = 빠진 공을 더하거나 종목을 바꾸세요.
photo-other-game = 종목 바꾸기: { $game }
photo-guide = 공을 클릭하면 고치거나 지우고, 빈 곳을 클릭하면 공을 더합니다. 공과 모서리는 끌어 옮기고, 휠로 확대합니다.
photo-guide-touch = 공을 누르면 고치고, 빈 곳을 누르면 더합니다. 모서리는 끌고, 두 손가락으로 확대합니다.
photo-keys = N은 다음 공이나 모서리 선택, 방향키는 이동, Delete는 지우기, A는 공 더하기입니다.
photo-check = 검토
photo-check-tip = 확실하지 않은 공을 차례로 보기
photo-turn-round = 앞뒤 바꾸기
photo-turn-round-tip = 테이블의 헤드와 풋을 맞바꾸기
photo-head = 헤드
photo-baulk = 보크
photo-which = 어느 공인가요?
photo-naming-guide = 이미 있는 공을 고르면 서로 바뀝니다. 공은 끌어서 옮길 수 있습니다.
photo-remove = 지우기
photo-remove-tip = 여기에는 공이 없습니다 (Delete)
photo-show = 치는 길 보기

## Whose turn it is

photo-on-white = 흰 공 차례
photo-on-yellow = 노란 공 차례
photo-on-open = 오픈 테이블
photo-on-solids = 단색 차례
photo-on-stripes = 줄무늬 차례
photo-on-reds = 빨간 공 차례
photo-on-yellows = 노란 공 차례
photo-on-red = 빨간 공 차례
photo-on-lowest = 컬러 공 순서대로
photo-on-colour = 아무 컬러 공

## The answer

photo-correct = 고치기
photo-correct-tip = 공이나 모서리 고치기
photo-earlier-tip = 이전 길 (←)
photo-later-tip = 다음 길 (→)
photo-chance = 숫자는 공이 표시한 자리에 그대로 있을 때 { $skill } 수준에서 뜻대로 될 확률입니다. 흰 고리는 맞는 순간의 수구이고, 초록색은 수구를 세울 곳과 다음 샷입니다.
photo-play = 쳐 보기
photo-play-tip = 이 배치와 스트로크를 연습 테이블로 (Enter)
photo-keep = 이 배치를 복사, 저장, 공유하려면 먼저 ‘쳐 보기’로 연습 테이블에 놓으세요.
photo-on-table = 사진 속 배치입니다. ‘사진으로’를 누르면 돌아갑니다.
photo-on-table-touch = 사진 속 배치입니다. 카메라 버튼을 누르면 돌아갑니다.
