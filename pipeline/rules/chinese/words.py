"""The Chinese words that the rules know. A gloss is the English word that does the same work in them."""

from ....smoothing.lexicon import word_set


def _glossed(**groups: str) -> dict[str, str]:
    return {word: gloss.rstrip("_") for gloss, words in groups.items() for word in words.split()}


# Before a verb

NEGATIONS = word_set(
    """不 没 没有 未 并未 尚未 从未 并不 并没有 从不 从没 不再 未曾 不曾 未能 没能 无法
        绝不 均未 仍未 暂未 还没 非"""
)
MODALS = _glossed(
    will="""将 将会 将要 将于 即将 会 不会 就要 快要 届时 今后 未来 下一步 接下来 预计 定于
        明天 明日 明年 后天 下周 下月 下个月""",
    may="""可能 不可能 或 或将 或许 也许 大概 有望 恐 恐将 可 可以 能 能够 是否 能否 会不会
        是不是 有没有 似乎 好像 难以 很难 难 不一定 未必 怎么 如何 为何 为什么 怎样 不可 才能 方可 即可
        疑似 涉嫌 据称 据传 传闻 据说 原本 本想 本应 假装 谎称 网传""",
    should="""应 应该 应当 不应 要 不要 必须 须 需 需要 务必 不得 不能 不准 严禁 请 愿 愿意
        不愿 想 想要 欲 拟 计划 打算 准备 考虑 试图 企图 意图 力争 争取 力求 寻求 有意 旨在 意在 承诺
        答应 同意 决定 申请 致力于 致力 筹划 筹备 规划 决心 以便 以期 为了 以免""",
)
"""Planning verbs are among them, since the parser takes them for verbs, adverbs and nouns alike."""
HEARSAY = word_set("网传 据称 据传 传闻 据说 或许 也许 可能")
"""These leave even what is marked as done in doubt."""
NEAR_MISSES = word_set("差点 差点儿 差一点 险些")
CONDITIONS = word_set(
    "如果 若 若是 如若 假如 假设 假若 倘若 要是 一旦 只要 只有 即使 即便 哪怕 除非 万一 无论 不管 不论"
)
ADVERBS = word_set(
    """已 已经 曾 曾经 也 还 都 均 又 再次 正在 正 仍 仍然 一直 成功 正式 共同 联合
        先后 分别 首次 最终 终于 持续 不仅 不但 并 并且 而且 但 但是 而 且 则"""
)
MEASURED = word_set("同比 环比 累计 总计 共计 合计 平均 日均 全年 限度 实际上 事实上")
"""The tagger takes these for nouns, and then they would be subjects."""
PAST = word_set("了 过 已 已经 曾 曾经")
ASPECTS = word_set("了 过 着")
COVERBS = _glossed(
    in_="在 于", from_="从 自", to="给", 与="与 和 同 跟", 对="对", 向="向 朝 往", 为="为 替", 到="到 至"
)
"""Those whose noun is an argument. The rules need no gloss for some."""
AFTER_A_VERB = _glossed(in_="在 于", to="给", from_="自", as_="为 成 作", 到="到 至", 向="向 往")
SPELLINGS = {"in": "在", "from": "从", "to": "给", "as": "为", "of": "的", "be": "是", "former": "前"}
OBJECT_MARKERS, AGENT_MARKERS = word_set("把 将"), word_set("被 由 遭 遭到")
INSIDE = word_set("上 中 内 里 境内")
"""After any other localiser, such as 后 or 下, the noun is no place of the event."""

# Verbs

VERBS = _glossed(
    be="是 系 为 就是 正是 也是 则是 还是 乃 担任 现任 任 出任 曾任 兼任 身为",
    become="成为",
    say="""说 表示 称 指出 介绍 宣布 透露 强调 告诉 报道 证实 确认 承认 坦言 写道 说道 回忆
        提到 补充 解释 通报 披露 发文称 回应称 报道称 声明""",
    know="显示 表明 发现 获悉 了解到 看到 得知 证明 注意到 查明",
    think="""认为 觉得 相信 以为 怀疑 担心 猜测 估计 预测 声称 宣称 指控 指责 否认 驳斥 辟谣
        希望 期待 期望 建议 提议 提出 呼吁 警告 提醒 威胁 问 质疑 主张 规定 明确 意味着 确保 保证""",
    begin="开始 继续 坚持 得以 设法 负责",
    refuse="拒绝 避免 停止 放弃 暂停",
    force="迫使 逼迫 促使 导致 使 使得 致使 帮助 协助 组织 带领",
    urge="""要求 邀请 敦促 鼓励 支持 允许 禁止 阻止 责令 命令 委托 引导 指导 督促 动员 号召
        派 派遣 吸引 劝 批准""",
    sell="卖 出售 销售 转让 买 购买 收购 采购 出口 进口 捐 捐赠 赠送 送 交付 支付 借 提供 供应",
)
GOING = word_set(
    """去 到 来 赴 回 前往 来到 走进 抵达 回到 返回 赶到 赶赴 飞往 进入 访问 率 率领 携
        携手 乘 乘坐 用 使用 利用 采用 运用 通过"""
)
"""The verb after one of these and its object has the same subject."""
RECIPROCAL = word_set(
    """签署 签订 签约 达成 合作 会谈 会晤 会面 见面 通话 建交 断交 结婚 离婚 合并 结盟
        交战 交火 谈判 接壤 战平 相撞 竞争 交换 建立"""
)
"""What A 与 B do, A does with B."""
NO_SHARED_SUBJECT = word_set(
    """有 没有 共有 包括 如 比如 例如 让 使 使得 令 导致 造成 引发 引起 涉及 占 达 达到
        增长 下降 涵盖 成为 加上 实现"""
)
"""A clause that opens with one of these is as often about the last object, or the last event."""
WHOLE_VERBS = word_set(
    "相当于 有助于 有利于 得益于 致力于 取决于 了解到 意识到 认识到 感受到 注意到 供给 补给"
)
SPLIT_VERBS = word_set("生于 死于 建于 卒于 评为 选为 列为 称为 誉为 改为 升为 住在 设在")
"""Otherwise only a verb of two characters, or one before 给, is parted from the preposition after it."""
PREPOSITIONAL = word_set(
    "围绕 依托 针对 结合 立足 按照 根据 经过 随着 面向 基于 借助 凭借 紧扣 对照 作为 关于 着眼"
)
"""These are tagged as verbs, but only set the scene for another."""
LIGHT = word_set(
    """进行 开展 展开 得到 获得 表示 实施 给予 予以 受到 遭到 接受 作出 做出 提供 发起
        发动 加强 实现 完成 参与 参加 提起 提出 达成"""
)
"""Their object may be the name of an act."""
CAUSING = word_set("导致 使 使得 致使 促使")
"""These cause a clause, and not its subject."""
RESULTS = word_set("出 到 完 好 成 起 上 下 回 来 去 得 住 掉 开 满 入 走 进 有")
"""Straight after a verb, these only say how it came out."""
PURPOSES = word_set("为 以 来 从而")
"""Straight before a clause's verb, these make it an aim."""

# Nouns

PRONOUNS = _glossed(he="他", she="她")
CONJUNCTIONS = _glossed(and_="、 和 与 及 以及 跟 同 兼", or_="或 或者 或是")
ASKING = word_set("谁 什么 哪 哪些 哪个 哪里 哪儿 何处")
NOT_SUBJECTS = word_set("其 其中 此 此外 上面 下面 里面 这里 那里 一方面 另一方面")
SETTINGS = ("方面", "期间", "背后", "同时", "时候", "过程", "之际", "以来", "来说", "而言", "当中", "之中")
"""A phrase that ends in one of these is no participant."""
OWNING = word_set("的 之")
TITLE_ENDINGS = tuple(
    word_set(
        """总统 总理 首相 主席 总裁 总监 经理 书记 主任 教授 研究员 委员 议员 官员 专员
        专家 学者 大使 代表 发言人 负责人 创始人 创办人 合伙人 传承人 领导人 执行官 ceo 工程师 设计师
        医师 教师 律师 分析师 大师 医生 教练 主帅 记者 导演 演员 歌手 作家 画家 学家 术家 奏家 企业家
        院士 国王 女王 大臣 国务卿 长官 特首 顾问 理事 董事 选手 球员 运动员 村民 居民 市民 游客 学生
        民警 老师 妻子 丈夫 父亲 母亲 儿子 女儿 夫人 长"""
    )
)
NOT_TITLES = tuple(word_set("增长 成长 生长 延长 时长 全长 总长 特长 擅长 漫长 波长"))
FORMER = word_set("前 前任 原 时任 已故")
SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩邓冯曹彭肖田董潘袁蔡蒋杜叶魏苏吕丁沈姚"
)
BEFORE_A_GENERAL = frozenset("上中少大名老小武主猛爱女门干麻健战悍准")
"""After these, 将 is a part of the noun."""
TRANSLITERATING = frozenset(
    "阿埃艾爱安昂奥巴拜班邦保鲍贝本比彼毕波伯博布查达戴丹道德登迪蒂丁东杜顿多厄恩尔法凡菲费芬弗夫福盖甘冈戈格贡古"
    "哈海汉赫亨胡霍基吉加贾杰金京卡凯坎康考柯科克肯库奎拉莱赖兰朗劳勒雷里利莉林琳隆龙卢鲁伦罗洛马玛迈曼梅门蒙米"
    "密明缪摩莫默姆穆娜纳奈南内尼妮涅宁纽努诺欧帕潘庞佩彭皮珀普奇齐乔切琼丘萨塞赛桑瑟森沙莎尚舍申施什史舒斯松苏"
    "索塔泰坦汤特滕提图托瓦万旺威韦维温文沃乌伍西希锡夏肖谢辛欣休逊雅亚扬耶叶伊因尤泽扎詹兹佐"
)
"""Foreign names are spelled with these."""
HONORIFICS = word_set("先生 女士 小姐 博士 同志")
_ENDINGS = {
    "organization": """公司 集团 银行 大学 学院 学校 中学 小学 医院 协会 学会 委员会 基金会 联合会 组织
        联盟 中心 研究院 研究所 俱乐部 企业 机构 科技 汽车 航空 电子 控股 股份 证券 工厂 团队 队 党 社
        报 电视台""",
    "government_agency": "政府 部门 法院 检察院 警方 议会 国会 外交部 国务院 局 厅 署 委 办 部",
    "military": "军队 部队 军方 军",
    "location": "国家 地区 城市 国 省 市 县 区 镇 乡 村 州 岛 山 河 江 湖 海 湾 港",
    "building": "博物馆 机场 车站 大桥 大厦 公园 广场 馆 楼 寺",
    "event": "会议 大会 论坛 峰会 活动 比赛 仪式 博览会 运动会 战争 事故 地震 会谈 节 赛 展",
    "law": "协议 条约 合同 条例 法案 规定 办法",
    "disease": "病 症 癌 炎 流感",
    "medicine": "药 药物 疫苗",
    "art": "电影 小说 作品 歌曲 剧",
    "product": "产品 设备 手机",
    "finance": "资金 贷款 收入 元",
    "person": "人 人员 者 员 民 们 客 生 师 工 手 儿童 孩子 群众 观众",
}
TYPE_OF_ENDING = {ending: kind for kind, endings in _ENDINGS.items() for ending in endings.split()}
COMPANY_ENDINGS = ("股份有限公司", "有限责任公司", "有限公司", "集团公司", "集团", "公司")
KIN = ("夫人", "妻子", "丈夫", "父亲", "母亲", "儿子", "女儿")
