"""Chinese search terms, and the parts of Chinese names. Nothing here depends on a word segmenter."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...smoothing.lexicon import word_set

COUNTRIES = word_set(
    """中国 美国 英国 法国 德国 日本 韩国 朝鲜 俄罗斯 苏联 乌克兰 白俄罗斯 印度 印度尼西亚 巴基斯坦 阿富汗
    伊朗 伊拉克 以色列 巴勒斯坦 叙利亚 黎巴嫩 约旦 沙特 沙特阿拉伯 阿联酋 卡塔尔 土耳其 埃及 南非 苏丹
    尼日利亚 肯尼亚 埃塞俄比亚 摩洛哥 意大利 西班牙 葡萄牙 荷兰 比利时 瑞士 瑞典 挪威 芬兰 丹麦 冰岛 波兰
    捷克 奥地利 匈牙利 希腊 塞尔维亚 克罗地亚 罗马尼亚 爱尔兰 英格兰 苏格兰 威尔士 加拿大 墨西哥 古巴 巴西
    阿根廷 智利 秘鲁 哥伦比亚 委内瑞拉 乌拉圭 澳大利亚 新西兰 越南 老挝 柬埔寨 泰国 缅甸 马来西亚 新加坡
    菲律宾 文莱 蒙古 尼泊尔 孟加拉国 斯里兰卡 哈萨克斯坦 乌兹别克斯坦"""
)
PLACES = COUNTRIES | word_set(
    """亚洲 欧洲 非洲 美洲 北美 南美 中东
    北京 上海 天津 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南
    四川 贵州 云南 陕西 甘肃 青海 台湾 内蒙古 广西 西藏 宁夏 新疆 香港 澳门 广州 深圳 杭州 南京 武汉 成都
    西安 沈阳 大连 长春 哈尔滨 济南 青岛 郑州 长沙 合肥 福州 厦门 南昌 昆明 贵阳 南宁 海口 三亚 兰州 西宁
    银川 拉萨 太原 石家庄 呼和浩特 乌鲁木齐 苏州 无锡 宁波 温州 佛山 东莞 珠海 梅州 南通 沧州 台北 高雄
    东京 大阪 首尔 曼谷 伦敦 巴黎 柏林 罗马 米兰 马德里 莫斯科 纽约 华盛顿 洛杉矶 芝加哥 波士顿 休斯敦
    旧金山 迈阿密 达拉斯 丹佛 费城 多伦多 悉尼"""
)
FAMILY_NAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈"
    "姚卢姜崔钟谭陆汪范金石廖贾夏韦付傅方白邹孟熊秦邱江尹薛闫阎段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔"
    "向汤常温康施文牛樊葛邢安齐易乔伍庞颜倪庄聂章鲁岳翟殷詹申欧耿关兰焦俞左柳甘祝包宁尚符舒阮柯纪梅童凌毕"
    "单季裴霍涂成苗谷盛曲翁冉骆蓝路游辛靳管柴蒙鲍华喻祁蒲房滕屈饶解牟艾尤穆卓古吉缪简项连褚娄窦戚岑景习朴"
)
HONORIFICS = word_set("先生 女士 小姐 同志 教授 博士 院士 老师 医生 律师 将军 爵士")
OFFICES = word_set(
    """总统 主席 总理 首相 总书记 国王 女王 国务卿 外长 防长 部长 省长 市长 州长 县长 局长 院长 校长 秘书长
    议长 议员 大使 发言人 董事长 总裁 总经理 首席执行官 ceo 创始人 主教练 主帅 教练 队长 导演 演员 歌手"""
)
TRADE_ENDINGS = word_set(
    """集团 公司 控股 科技 技术 汽车 电器 电子 电脑 航空 股份 实业 药业 制药 影业 传媒 网络 软件 通讯 地产
    足球俱乐部 篮球俱乐部 俱乐部 大学"""
)
"""A firm, a club or a university is known without these, unless only a place is left."""

_ALIASES = """中国 中华人民共和国, 美国 美利坚合众国, 俄罗斯 俄罗斯联邦, 印度尼西亚 印尼, 沙特阿拉伯 沙特,
    阿联酋 阿拉伯联合酋长国, 澳大利亚 澳洲, 欧洲联盟 欧盟, 北大西洋公约组织 北约, 东南亚国家联盟 东盟,
    世界卫生组织 世卫组织, 世界贸易组织 世贸组织, 上海合作组织 上合组织, 世界银行 世行, 中国科学院 中科院,
    美国联邦储备委员会 美联储, 北京大学 北大, 曼彻斯特联 曼联, 皇家马德里 皇马, 巴塞罗那 巴萨"""
ALIASES = {name: names[0] for names in map(str.split, _ALIASES.split(",")) for name in names}

_GRAMMATICAL = frozenset("的了着过是在和与及或把被之也都就而吗呢")
_GENERIC = re.compile(
    """(?:[部局厅委院署会党军站馆所处办队省市县区报网台社团人者家方]|政府|银行|大学|中学|小学|学校|中心|机场|
    警察|海关|地铁|铁路|公园|[男女][排篮足单双]|组织|联盟|企业|市场|经济|国际|国家|时间|地区|代表|救援)$""",
    re.VERBOSE,
)
"""Every country or city has one of these, so its name is no name without the place."""
_LEGAL_ENDING = re.compile(r"(?<=..)(?:股份)?有限(?:责任)?公司$")
_DIVISION = re.compile(r"(.{2,}?)(省|市|特别行政区|特区|(?:壮族|回族|维吾尔)?自治区)")
_NAME_DOT = re.compile(r"[·•・‧∙⋅]|(?<=[^\W\da-z])\.(?=[^\W\d])")
_BRACKETED = re.compile(r"(?<=.)\(([^()]*)\)?$")
_MARKS = re.compile(r"[^\w+#]|_")


def _one_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=lambda word: (-len(word), word)))


_TITLE = _one_of(HONORIFICS | OFFICES)
_TITLE_BEFORE = re.compile(rf"^.*(?:{_one_of(OFFICES)})(?=..)")
_TITLE_AFTER = re.compile(rf"(?<=..)副?(?:{_TITLE})$")
_PLACE_BEFORE = re.compile(rf"(?:{_one_of(PLACES)})[省市]?")
_TRADE_AFTER = re.compile(rf"(?<=..)(?:{_one_of(TRADE_ENDINGS)})$")
_TRANSLITERATED = re.compile(
    "[阿埃艾爱安昂奥巴拜班邦保鲍贝本比彼宾波伯博布查茨达戴丹道德登迪蒂丁顿多厄恩尔法范菲费芬夫弗福盖甘戈格贡"
    "古哈海汉豪赫亨胡华霍基吉加贾杰捷金京卡凯坎康考柯科克肯库夸奎拉莱赖兰朗劳勒雷里理利丽莉连列林琳隆龙卢鲁"
    "路伦罗洛马玛迈麦曼梅门蒙米密姆摩莫默穆纳娜奈南内尼妮涅宁纽努诺欧帕潘佩彭皮珀普奇齐乔切琼丘萨塞赛桑瑟森"
    "沙莎山舍什施史斯丝松苏索塔泰坦汤唐特提汀图托瓦万威韦维温文沃乌伍西希锡夏肖谢辛休逊雅亚扬耶叶伊因尤约泽"
    "扎詹朱兹佐]{2,}"
)


class Parts(NamedTuple):
    """`words` are the parts of a foreigner's name, or else the whole name as one."""

    words: tuple[str, ...]
    qualifier: str
    titled: bool


def character_terms(run: str) -> list[str]:
    """Each character and each pair of neighbours, so that no two ways of cutting words can disagree."""
    return [each for each in run if each not in _GRAMMATICAL] + list(map("".join, pairwise(run)))


def looks_personal(name: str) -> bool:
    """A family name with one or two characters more, or a foreign name written by its sound."""
    if name in PLACES or _GENERIC.search(name):
        return False
    is_native = 1 < len(name) < 4 and name[0] in FAMILY_NAMES
    return is_native or bool(_NAME_DOT.search(name) or _TRANSLITERATED.fullmatch(name))


def parts_of(folded: str) -> Parts:
    qualifier = ""
    if found := _BRACKETED.search(folded):
        folded, qualifier = folded[: found.start()], _MARKS.sub("", found[1])
    bare = _TITLE_BEFORE.sub("", _TITLE_AFTER.sub("", folded)).strip()
    titled = bare != folded.strip() and looks_personal(bare)
    words = tuple(
        filter(None, (_MARKS.sub("", word) for word in _NAME_DOT.split(bare if titled else folded)))
    )
    if len(words) != 1:
        return Parts(words, qualifier, titled)
    name = _LEGAL_ENDING.sub("", words[0])
    # 吉林省 and 吉林市 are both 吉林, and the qualifier keeps them apart.
    if (found := _DIVISION.fullmatch(name)) and found[1] in PLACES:
        name, qualifier = found[1], qualifier or found[2]
    elif name.endswith("队") and _is_distinctive(name[:-1]):
        name = name[:-1]
    return Parts((name,), qualifier, titled)


@lru_cache(maxsize=1 << 14)
def short_forms(name: str) -> tuple[str, ...]:
    """What a body is called for short: 联想 for 联想集团, 申花 for 上海申花. Never a place alone."""
    if name in PLACES:
        return ()
    shorter = [_TRADE_AFTER.sub("", name)]
    if place := _PLACE_BEFORE.match(name):
        shorter.append(name[place.end() :])
    kept = [short for short in shorter if short != name and _is_distinctive(short)]
    return tuple(dict.fromkeys(form for short in kept for form in (short, *short_forms(short))))


def _is_distinctive(name: str) -> bool:
    core = _TRADE_AFTER.sub("", name)
    is_ordinary = core in TRADE_ENDINGS or core in OFFICES or _GENERIC.search(core)
    return len(core) > 1 and core not in PLACES and not is_ordinary
