"""What headers call things in the large European languages, as patterns for folded text."""

# no-translate: whole file

import re

from ratings.names import search_key

_NOT_LETTERS = re.compile(r"[\W_]+")


def fold(text: str) -> str:
    """Lower case, without accents, spaces or punctuation."""
    return _NOT_LETTERS.sub("", text.lower() if text.isascii() else search_key(text))


def _any_of(words: str) -> str:
    return f"(?:{'|'.join(words.split())})"


OF = _any_of("of de du des del della do da der van") + "?"
WINNER = _any_of(
    "winners? winning wonby victor sieger(?:in)? gewinner(?:in)? gagnante?s? vainqueurs? "
    "ganador(?:a|es)? vencedor(?:a|es)? vincitor[ei] vincente winnaars? zwyciezca wygrany "
    "vinnare vinder vinner победитель переможець"
)
LOSER = _any_of(
    "loo?sers? loo?sing verlierer(?:in)? perdante?s? perdedor(?:a|es)? perdent[ei] sconfitto "
    "verliezers? przegrany forlorare taber taper проигравшии переможении"
)
PERSON = _any_of(
    "player spieler(?:in)? joueur joueuse jugadora? jogadora? giocatore giocatrice speler gracz "
    "zawodnik spelare spiller игрок гравець"
)
MEMBER = _any_of("member mitglied membre miembro membro socio lid czlonek medlem участник")
NAME = _any_of("name naam nom nombre nome namn navn imie имя")
OPPONENT = _any_of(
    "opponents? opp against defender challenged gegner(?:in)? adversaire rival oponente "
    "adversario avversario tegenstander przeciwnik motstandare соперник суперник"
)
TEAM = _any_of(
    "team side pair mannschaft paar doppel equipe equipo equipa pareja dupla squadra coppia "
    "ploeg druzyna lag команда пара"
)
WHITE = _any_of("white weiss blancs? blancas bianco brancas wit biale vit hvid hvit белые білі")
BLACK = _any_of("black schwarz noirs? negras nero pretas zwart czarne svart черные чорні")
HOME = _any_of("home heim domicile local casa mandante thuis gospodarze? hemma hjemme хозяева")
AWAY = _any_of(
    "away visitors? guest gast auswarts exterieur visiteurs? visitante ospit[ei] trasferta fora "
    "uit gosc(?:ie)? borta borte гости"
)
RESULT = _any_of(
    "results? outcome ergebnis resultat resultado risultato esito uitslag resultaat wynik результат"
)
SCORE = _any_of(
    "scores? sets spielstand endstand satze marcador tanteo punteggio placar stand счет рахунок"
)
TALLY = _any_of(
    "scores? goals points pts games sets frames legs result tore punkte satze buts goles puntos "
    "gols? golos pontos punti punteggio doelpunten punten bramki punkty голы очки"
)
SET = _any_of("set game leg frame satz manche jeu juego partita сет партия s g")
NOTE = _any_of(
    "notes? comments? remarks? bemerkung(?:en)? kommentar notiz(?:en)? remarques? commentaires? "
    "notas? comentarios? observaciones observacoes commento opmerking(?:en)? uwagi примечание "
    "комментарии"
)
DATE = _any_of("date datum dato fecha data дата")
DAY = _any_of("day tag spieltag jour dia giorno dag dzien день")
FIRST_NAME = _any_of(
    "(?:first|given|fore|christian)names? first vorname prenom voornaam primeironome fornamn "
    "fornavn"
)
LAST_NAME = _any_of(
    "(?:last|family|sur)name last nachname familienname nomdefamille apellidos? cognome "
    "sobrenome apelido achternaam nazwisko efternamn e[ft]ternavn фамилия прізвище"
)
FULL_NAME = _any_of(
    "fullname nomcomplet nombrecompleto nomecompleto nombreyapellidos? nomeecognome "
    "imieinazwisko nazwiskoiimie фио"
)
GAMES = _any_of(
    "games matches spiele partien parties matchs partidas partidos partite jogos partijen "
    "wedstrijden partie mecze partier партии игры"
)
EMAIL = _any_of("e?mail(?:address|adresse|adres)? courriel correo(?:electronico)? epost почта")
MOBILE = _any_of("mobile? cell whatsapp handy portable movil celular cellulare mobiel gsm komorka")
PHONE = _any_of("(?:tele)?phone tel telefon[oe]? telefoon телефон")
GROUP = _any_of(
    "groups? class gruppe klasse groupe classe grupo clase turma gruppo groep klas grupa klasa "
    "grupp klass группа класс група клас"
)
RATING = _any_of("rating elo dwz grade wertung ttr реитинг")
# In some languages these mean a rating, and in others a place.
RANKING = _any_of("ranking classement puntuacion punteggio pontuacao")
