import hypothesis
import pytest
from hypothesis import strategies

import kuzdra


def table(text):
    """Rows of a phrase, features and the form, parted by arrows. A bare case stands for Case=."""
    rows = [[cell.strip() for cell in line.split("→")] for line in text.strip().splitlines()]
    return [
        (given, feats if "=" in feats else f"Case={feats}", form) for given, feats, form in rows
    ]


NAMES = table("""
    Сидорова Ольга Ильинична → Dat → Сидоровой Ольге Ильиничне
    Павел Лукич Гнатюк → Ins → Павлом Лукичом Гнатюком
    Гнатюк Любовь → Ins → Гнатюк Любовью
    Пономарь Елена → Dat → Пономарь Елене
    Соловей Олег → Ins → Соловьем Олегом
    Коломиец Иван → Gen → Коломийца Ивана
    Сухих Игорь → Dat → Сухих Игорю
    Галина Марина Петровна → Dat → Галиной Марине Петровне
    Щербина Борис → Dat → Щербине Борису
    Лановой Василий → Ins → Лановым Василием
    А.С.Пушкин → Ins → А.С.Пушкиным
    Шевчук О. П. → Dat → Шевчуку О. П.
    Шевчук О. П. → Case=Dat|Gender=Fem → Шевчук О. П.
    ШМИДТ ОТТО ЮЛЬЕВИЧ → Dat → ШМИДТУ ОТТО ЮЛЬЕВИЧУ
    иванова анна петровна → Gen → ивановой анны петровны
    Иванова (Петрова) Анна → Dat → Ивановой (Петровой) Анне
    Мамедов Эльчин Рашид оглы → Dat → Мамедову Эльчину Рашид оглы
    Гасанова Севиль Мамед кызы → Dat → Гасановой Севиль Мамед кызы
    Владимир Бонч-Бруевич → Ins → Владимиром Бонч-Бруевичем
    Ольга Книппер-Чехова → Gen → Ольги Книппер-Чеховой
    Жан-Поль Бельмондо → Dat → Жан-Полю Бельмондо
    Людвиг ван Бетховен → Gen → Людвига ван Бетховена
    Чарльз Дарвин → Ins → Чарльзом Дарвином
    Эмиль Золя → Dat → Эмилю Золя
    Шарль д’Артаньян → Dat → Шарлю д’Артаньяну
    Ким Чен Ын → Dat → Ким Чен Ыну
    Екатерина Вторая → Gen → Екатерины Второй
    Семенов Артем → Dat → Семенову Артему
    Сёмин Пётр → Dat → Сёмину Петру
    Шмидт → Case=Dat|Gender=Fem → Шмидт
    Столяров → Dat → Столярову
    Бокрёнковым → Dat → Бокрёнкову
    Игорёк → Dat → Игорьку
    Киров → Case=Ins|NameType=Sur → Кировым
    Киров → Case=Ins|NameType=Geo → Кировом
    Молоток → Case=Acc|NameType=Sur → Молотка
    Шарик → Animacy=Anim|Case=Acc → Шарика
    Ивановой Анне Петровне → Nom → Иванова Анна Петровна
    Льва Толстого → Nom → Лев Толстой
""")

PHRASES = table("""
    ведущий инженер-программист → Dat → ведущему инженеру-программисту
    начальник отдела закупок и логистики → Ins → начальником отдела закупок и логистики
    исполняющий обязанности директора → Acc → исполняющего обязанности директора
    клиент банка → Dat → клиенту банка
    ДЕНЬ РОЖДЕНИЯ → Ins → ДНЁМ РОЖДЕНИЯ
    19 век → Loc → 19 веке
    дежурный по станции → Dat → дежурному по станции
    гл. бухгалтер → Dat → гл. бухгалтеру
    зам. директора → Dat → зам. директора
    заместитель министра — начальник отдела → Dat → заместителю министра — начальнику отдела
    директор ООО «Ромашка» Петрова Анна → Gen → директора ООО «Ромашка» Петровой Анны
    директор, действующий по уставу → Gen → директора, действующего по уставу
    уважаемая Анна Петровна → Dat → уважаемой Анне Петровне
    гражданка Иванова → Dat → гражданке Ивановой
    дочь Александра Пушкина → Dat → дочери Александра Пушкина
    Театр имени Вахтангова → Loc → Театре имени Вахтангова
    «Новая газета» → Gen → «Новой газеты»
    фонд «Чистая вода» → Dat → фонду «Чистая вода»
    Тинькофф Банк → Loc → Тинькофф Банке
    Невский проспект → Loc → Невском проспекте
    Великие Луки → Loc → Великих Луках
    Республика Татарстан → Loc → Республике Татарстан
    город Нижний Новгород → Gen → города Нижнего Новгорода
    Камень-на-Оби → Loc → Камне-на-Оби
    Усть-Каменогорск → Loc → Усть-Каменогорске
    товары, работы и услуги → Gen → товаров, работ и услуг
    молоко пастеризованное → Gen → молока пастеризованного
    освобождённая от налога сумма → Acc → освобождённую от налога сумму
    новая   учетная запись → Ins → новой   учетной записью
    новая книга автора → Case=Dat|Number=Plur → новым книгам автора
    завод-изготовитель → Acc → завод-изготовитель
    кредит-менеджер → Dat → кредит-менеджеру
    Арзамас-16 → Loc → Арзамасе-16
    80-е годы → Gen → 80-х годов
    первое сентября → Dat → первому сентября
    Тверской и Московской областей → Nom → Тверская и Московская области
    заведующей кафедрой → Nom → заведующая кафедрой
    права человека → Nom → права человека
    Соединённых Штатов Америки → Nom → Соединённые Штаты Америки
""")

NUMERALS = table("""
    двести тридцать пять → Ins → двумястами тридцатью пятью
    двадцать одна тысяча → Gen → двадцати одной тысячи
    пять тысяч рублей → Dat → пяти тысячам рублей
    сто двадцать два рубля сорок копеек → Gen → ста двадцати двух рублей сорока копеек
    10 (десять) рабочих дней → Ins → 10 (десятью) рабочими днями
    две новые книги → Loc → двух новых книгах
    двух новых книг → Nom → две новые книги
    два студента → Acc → двух студентов
    двадцать два студента → Acc → двадцать два студента
    последние пять лет → Ins → последними пятью годами
    две целых пять десятых процента → Gen → двух целых пяти десятых процента
    тысяча девятьсот сорок пятый год → Loc → тысяча девятьсот сорок пятом году
    10 лет → Ins → 10 годами
    3-я → Acc → 3-ю
""")


@pytest.mark.parametrize(("given", "feats", "form"), NAMES + PHRASES + NUMERALS)
def test_inflect(ru, given, feats, form):
    assert ru.inflect(given, feats) == form


@pytest.mark.parametrize(
    ("given", "feats"),
    [
        ("быстро бежать", "Case=Dat"),
        ("в Москве", "Case=Dat"),
        ("главная бухгалтер", "Case=Dat"),
        ("красивый дом", "Gender=Fem"),
        ("красивый дом", "Tense=Past"),
        ("Иван Петров", "Case=Dat|Gender=Fem"),
        ("пять рублей", "Number=Sing"),
        ("новые ножницы", "Number=Sing"),
    ],
)
def test_what_has_no_such_form_is_none(ru, given, feats):
    assert ru.inflect(given, feats) is None


def test_a_slice_is_read_as_it_was_in_context(ru):
    doc = ru("Он живёт у реки Волги и читает стихи Александра Пушкина.")
    assert ru.inflect(doc[3:5], "Case=Nom") == "река Волга"
    assert ru.inflect(doc[8:10], "Case=Nom") == "Александр Пушкин"
    assert ru.inflect("Александра Пушкина", "Case=Nom") == "Александра Пушкина"
    assert ru.agree(doc[3:4], 5) == "рек"
    assert ru.inflect(doc[0:0], "Case=Nom") is None


def test_phrases_of_a_text(ru):
    doc = ru("Губернатор Московской области встретился с Анной Петровой в новом парке.")
    phrases = doc.phrases
    assert [(each.text, each.head.text, each.normal) for each in phrases] == [
        ("Губернатор Московской области", "Губернатор", "Губернатор Московской области"),
        ("Анной Петровой", "Анной", "Анна Петрова"),
        ("новом парке", "парке", "новый парк"),
    ]
    assert all(doc.text[each.start : each.end] == each.text for each in phrases)
    assert ru.inflect(phrases[2], "Case=Dat|Number=Plur") == "новым паркам"
    assert ru.inflect(phrases[0].tokens[1:], "Case=Nom") == "Московская область"
    assert ru("").phrases == []


def test_a_phrase_has_a_limit_and_a_type(ru):
    with pytest.raises(kuzdra.InputError, match="1000 characters"):
        ru.inflect("очень " * 200 + "новый дом", "Case=Dat")
    with pytest.raises(TypeError, match="list"):
        ru.inflect(["новый", "дом"], "Case=Dat")


PIECES = """новый Новая дом Анна Иванов Ким оглы ван И. И.И. два тысяч один 5 21-й 1,5 мая и
    , - — . « » " ( ) по имени город Java ООО заведующий
    лет ый ё а- -на- \u0301 \u200b""".split()


@hypothesis.settings(max_examples=300)
@hypothesis.given(
    strategies.lists(strategies.sampled_from([*PIECES, *" " * len(PIECES)]), max_size=10),
    strategies.sampled_from(["Case=Nom", "Case=Acc", "Case=Loc2", "Number=Plur", "Gender=Fem"]),
)
def test_any_string_gives_a_string_or_none(ru, pieces, feats):
    text = "".join(pieces)
    doc = ru(text)
    for result in (ru.inflect(text, feats), ru.inflect(doc, feats), ru.agree(text, 2)):
        assert result is None or len(result.split()) == len(text.split())
    assert all(text[each.start : each.end] == each.text for each in doc.phrases)
