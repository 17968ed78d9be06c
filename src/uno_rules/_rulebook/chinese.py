"""The base game in Traditional Chinese, translated by a language model."""

from .._plugins.variant import Paragraph
from .language import Language

_STARTING = Paragraph(
    "開局",
    "最多 {max_players} 人。每人發 {hand_size} 張牌，再翻開一張作為起始牌。依順時針方向出牌，"
    "之後每一局由下一位玩家先出。",
    {
        "opening=high_card_starts": "第一局由抽到最大數字的人先出。",
        "opening=high_card_deals": "第一局由抽到最大數字的人發牌，下一家先出。",
        "opening_card=number": "起始牌要一直翻到數字牌為止。",
        "opening_card=any opening=high_card_starts": "起始牌是迴轉牌時，改為逆時針。",
        "opening_card=any opening=high_card_deals": "起始牌是迴轉牌時，由發牌者先出，"
        "並改為逆時針。",
        "opening_card=any opening_action=reverse_only": "起始牌是禁止牌或罰抽牌時沒有效果。",
        "opening_card=any opening_action=all": "起始牌是禁止牌或罰抽牌時，對先出的人生效。",
        "opening_card=any wilds_open=false": "起始牌是萬用牌時要重翻。",
        "opening_card=any wilds_open opening_wild=flip_again": "起始牌是萬用牌時要重翻。",
        "opening_card=any wilds_open opening_wild=choose_color": "起始牌是帶罰抽的萬用牌時要重翻；"
        "是其他萬用牌時，由先出的人指定顏色。",
    },
)
_TURN = Paragraph(
    "輪到你時",
    "打出一張與目前顏色相同，或與最上面那張數字、符號相同的牌，也可以打出萬用牌並指定顏色。"
    "否則就抽一張牌；棄牌重洗後仍無牌可抽時，直接換下一家。",
    {
        "match_symbols=false": "禁止牌與迴轉牌必須顏色相同才能出。",
        "must_play=true": "有牌可出時一定要出。",
        "must_play=false": "即使有牌可出，也可以選擇抽牌。",
        "after_draw=end_turn": "抽牌後就換下一家。",
        "after_draw=may_play": "抽到的牌如果能出，可以立刻打出。",
    },
)
_ACTION_CARDS = Paragraph(
    "功能牌",
    "禁止牌讓下一家暫停一次。",
    {
        "reverse_skips": "迴轉牌反轉出牌方向，兩人對戰時也等同禁止牌。",
        "reverse_skips=false": "迴轉牌只反轉出牌方向，不會跳過任何人。",
        "": "帶有 + 的牌是罰抽牌：下一家不能出牌抵擋，必須抽該張數。",
        "penalty_skips": "抽完後暫停一次。",
        "penalty_skips=false": "抽完後照常輪到他。",
    },
)
_BLUFFING = Paragraph(
    "唬人",
    "這些牌可能是唬人：{bluff_cards}。",
    {
        "bluff_test=color": "手上有目前顏色的牌卻打出它，就是唬人。",
        "bluff_test=color_or_rank": "手上有任何能出的有色牌卻打出它，就是唬人。",
        "wild_draw_four=challenge": "下一家可以質疑並查看你的手牌。",
        "wild_draw_four=challenge bluff_penalty": "如果你唬人，你要抽 {bluffer_draws} 張，"
        "質疑者照常出牌；否則質疑者抽 {challenger_draws} 張並暫停一次。",
        "wild_draw_four=challenge bluff_penalty=0": "如果你唬人，你要抽完罰抽再加 "
        "{bluff_extra} 張，質疑者照常出牌；否則質疑者抽完罰抽再加 "
        "{challenge_extra} 張，並暫停一次。",
        "wild_draw_four=strict": "本桌不可以唬人。",
        "wild_draw_four=free": "本桌可以隨意唬人，沒有人能質疑。",
    },
)
_CALLING = Paragraph(
    "喊 UNO",
    "請留意只剩一張牌的玩家。",
    {
        "uno_penalty": "出牌後只剩一張時要喊 UNO。若在補喊之前、且下一個動作之前被人抓到，"
        "要抽 {uno_penalty} 張。",
        "uno_penalty early_call": "手上剩兩張時，可以在出牌前先喊。",
        "uno_penalty=0": "本桌不必喊 UNO。",
    },
)
_SCORING = Paragraph(
    "計分",
    "有人打出最後一張牌時該局結束。",
    {
        "last_penalty": "那張牌造成的罰抽仍要執行。",
        "last_penalty=false": "那張牌造成的罰抽不必執行。",
        "target_score": "所有人連續跳過時，該局不計分。某局結束時有人達到 {target_score} 分，"
        "比賽就結束。",
        "max_rounds": "比賽最多進行 {max_rounds} 局。",
        "scoring=winner": "每局贏家得到其他人手牌的總分，總分最高者贏得比賽。",
        "scoring=lowest": "每個人加上自己剩餘手牌的分數，總分最低者贏得比賽。",
        "": "同分時，若最後一局的贏家在其中就由他獲勝，否則並列獲勝。",
    },
)

CHINESE = Language(
    title="本桌規則",
    preface="最先出完手牌的人獲勝。\n\n*本中文版由語言模型翻譯（model-made translation），"
    "如有出入，以英文版為準。*",
    deck=Paragraph(
        "牌組",
        "整副牌共 {deck_size} 張。",
        {"two_sided": "每張牌都有兩面，每一局從下列的第一面開始。"},
    ),
    wild_line="- {name} × {copies}，每張 {points} 分",
    base_game=(
        ("", _STARTING),
        ("", _TURN),
        ("", _ACTION_CARDS),
        ("bluff_cards", _BLUFFING),
        ("", _CALLING),
        ("", _SCORING),
    ),
    house_rules=Paragraph("自訂規則", "以下規則與上述不同時，以下列為準。"),
    words={
        "red": "紅",
        "yellow": "黃",
        "green": "綠",
        "blue": "藍",
        "points": "分數",
        "S": "禁止牌",
        "R": "迴轉牌",
        "+2": "+2牌",
        "W": "萬用牌",
        "W+4": "+4牌",
    },
    space="",
)
