#include "server/inbound/phrasings.h"

#include <stdio.h>
#include <string.h>

#include "core/golf/period.h"
#include "core/side/games.h"
#include "core/text/typed.h"
#include "core/text/typed_day.h"

/* Words that add nothing to a request, and to a question. */
static const char REQUEST_FILLERS[] =
    "show|give|tell|see|view|check|list|get|display|me|my|our|us|the|this|current|latest|for|of|"
    "on|in|at|to|about|please|now|so|far|wordle|golf|i|i'm|im|i'll|i'd|am|be|will|want|need|like|"
    "can|could|would|going|let's|lets|explain|you|all|every|each|day|daily|today|today's";

static const char QUESTION_FILLERS[] =
    "who|what|how|when|where|which|why|is|are|was|were|do|does|did|has|have|had|got|a|an|it|that|"
    "there|here|we|your|right|currently|many|much|any|and|with|again|actually|even|just|still|"
    "look|looking|mean|work|bot|game|thing|channel|up|anyone|let|know|moment";

#define WINNING "winning|leading|lead|ahead|first|top|beating"
#define BOARD "standing|leaderboard|scoreboard|board|table|ranking|score"
#define STATS "stat|statistic|streak|average|avg"
#define SHARE "share|shared|submit|submitted|post|posted|paste|pasted"
#define STOP "stop|off|cancel|disable|no|don't|dont|mute|quit|end|remove|delete"
#define REMIND "remind|reminder|reminding|ping|pinging|nudge|notification|notify|messaging|message"
#define WAYS_TO_LEADERS                                                                            \
    "leader|top;who," WINNING "|won|best;" BOARD "|winner;most,win|won;best,player|average"

/* clang-format off */
const struct phrasing PHRASINGS[] = {
    /* The first three are offered when nothing else fits. */
    {"standings", "Who is winning", .ways =
        "standing|scores|scoreboard|board|table|today;who|i," WINNING "|last|losing;"
        "who|i," WINNING ",round|place;who,played|playing;who,hasn't|haven't|not,played;"
        "who,hasn't|haven't|not,played,yet;what|my,place|position|rank;where,i|we,stand;where,am,i;"
        "how,everyone|we,doing;how|what|which|current,round|hole,going|on|is|current;hole,left;"
        "round," BOARD ";when,round,end|over|finish;what|which,puzzle,number"},
    {"stats", "My stats", .detail = DETAIL_PLAYER, .ways =
        STATS "|handicap;my,record;how,doing|good;how,many,i,won|win|played;"
        "my,best|longest,streak"},
    {"help", "Help", .ways =
        "help|command|menu|option|info;what,can,do;who|what,are,you;good,morning|afternoon|evening;"
        "who,organiser|organizer|admin|charge|run;there|yo|howdy"},

    {"card", "My card", .detail = DETAIL_PLAYER, .ways =
        "card|scorecard;my,score|total|round;what,did,score|get;did|have,i,play|played|" SHARE ";"
        "did,my,score|share,count"},
    {"standings", "Who is winning", .ways = "score"},
    {"help playing", "How to play", .ways =
        "how|i|to,join|play|start|started|begin|enter|participate|register;sign,up;what,is,this;"
        "how|where," SHARE ";how|where," SHARE ",score|result;"
        "how,work;let's|lets,play;instruction"},
    {"help playing", "How to play", .is_doubtful = true, .ways = "join|start|1/6|2/6|3/6|4/6|5/6|6/6|x/6"},
    {"help words", "Golf words", .ways =
        "what|explain|define,birdie|eagle|par|bogey|bogie|x;what,double|triple,bogey;"
        "what,hole,in,one;what,a,hole|round|card;glossary"},
    {"rules", "The rules", .ways =
        "rule|scoring|deadline|cutoff;how,score|scored|point,work|calculated;"
        "miss|missed|forget,day|if;what,happen,if,miss|forget|fail;"
        "when|time,day|hole,end|close|reset;weekend,count;why,7|seven;"
        "why,score|share,count|counted,didn't|not|wasn't;hard,mode"},
    {"round", "The last result", .detail = DETAIL_NUMBER, .ways =
        "who,won;who,won,round|yesterday;who,won,last,round|time;"
        "last|previous,round|result|winner;round,result|winner"},
    {"leaders", "Who has won most", .detail = DETAIL_PERIOD, .ways = WAYS_TO_LEADERS},
    {"history", "Past rounds", .detail = DETAIL_NUMBER, .ways =
        "history|result;past|previous|earlier|old,round|result|winner"},
    {"cup", "The Cup", .detail = DETAIL_PERIOD, .ways =
        "cup|season;cup|season," WINNING "|won|point|winner|" BOARD ";my|many,point"},
    {"vs", "Me against another player", .detail = DETAIL_PLAYER, .ways =
        "vs|versus|against|compare|h2h;head,to,head"},
    {"stats", "My stats", .ways = "me"},
    {"champions", "The champions", .ways = "champ;hall,fame;past|previous,champion|cup"},
    {"records", "The records", .ways =
        "record;longest|best,streak;longest|best,streak,ever;best|lowest,round;"
        "best|lowest,round,ever;who|most,hole,in,one"},
    {"year me", "My year", .ways = "my,year|wrapped;my,year,review"},
    {"year", "The year in review", .ways = "wrapped|recap;year,review"},
    {"match", "My match", .ways = "opponent;who,am,i,playing;my,match;how,match,doing"},
    {"matches", "This week's matches", .only_looks = true, .ways =
        "matches|fixture|pairing|matchup;week,draw|matches;match|matches,result;who,plays,who|whom"},
    {"match-table", "The match table", .ways = "match|matches," WINNING "|" BOARD},
    {"matches out", "Leave the matches", .ways = "leave|quit|out|stop,match|matches|draw"},
    {"teams", "The teams", .only_looks = true, .ways =
        "team;team,doing|" WINNING "|won|" BOARD ";how,join,team"},
    {"link", "The web pages", .only_looks = true, .ways =
        "link|website|site|webpage|url|dashboard|tv;web,page|site|address;wall|big,screen"},
    {"games", "Other daily games", .detail = DETAIL_GAME, .ways =
        "games;side|other,game;;" BOARD ";who," WINNING},
    {"stats", "My stats", .detail = DETAIL_GAME, .ways = STATS},
    {"leaders", "Who has won most", .detail = DETAIL_GAME, .ways = WAYS_TO_LEADERS},
    {"settings", "The settings", .ways =
        "setting|config|configuration|timezone;time,zone;what,mulligan|countback"},
    {"help setup", "Changing the settings", .ways =
        "how,set,up;change|turn|make,setting|timezone|rule|hole|weekend|morning|reply|replies;"
        "turn,off|on,weekend|replies;skip,weekends;change,time,zone;change|make,round,longer|shorter|length"},
    {"help import", "Importing old scores", .ways =
        "how,import|upload,score|history;how,import|upload|add,old|past|earlier,score;"
        "upload,spreadsheet|file|csv"},
    {"help organisers", "For organisers", .ways = "admin;admin|organiser|organizer,command"},
    {"help void", "Taking back a score", .ways =
        "wrong|mistake|typo|undo;made,mistake;" SHARE ",wrong,score|share;"
        "wrong|undo|fix|withdraw|delete|remove|change,score|share"},
    {"help correct", "Adding a missed score", .ways =
        "forgot," SHARE ";forgot," SHARE ",yesterday;" SHARE ",yesterday,score|result"},

    {"remind off", "Stop my reminder", .ways =
        "stop|unsubscribe|mute;i,leave|quit;" STOP "," REMIND ";turn|switch,off," REMIND ";"
        "no,more," REMIND},
    {"remind", "My reminder", .detail = DETAIL_TIME, .is_name = true, .ways = "reminder"},
    {"remind", "A daily reminder", .detail = DETAIL_TIME, .ways =
        REMIND ";set|change|add," REMIND ";" REMIND ",play"},
    {"away", "Time away", .detail = DETAIL_DAYS, .is_name = true, .ways = "ooo|oof|pto|vacation"},
    {"away", "Time away", .detail = DETAIL_DAYS, .ways =
        "away|ooo|pto|vacation|holiday|pause|stop|break|sick|travelling|traveling|out;out,office;"
        "i|i'm|im|i'll|day|time,off;can't|cant|won't|not,play|playing;i|on,leave|quit;leave|quit;"
        "pause|keep|freeze,streak"},
    {"skip", "Days off for everyone", .detail = DETAIL_DAYS, .ways = "holiday"},
    {"back", "I'm back", .ways = "back|resume|unpause|returned"},
    {"forget-me", "Erase my data", .ways =
        "stop|unsubscribe|leave|quit;i,leave|quit;opt,out;forget|delete|erase|remove,me|data|account|stat"},
    {"setup", "Set up this channel", .is_name = true, .ways = "set,up;configure"},
    {"organiser", "The organisers", .is_name = true, .ways = "organizer|organiser"},
    {"end-round", "End the round", .ways =
        "end-round;new,round;start|begin,new|next,round;restart|finish,round"},
    {"caddie", "Review my game", .ways =
        "caddy|analyse|analyze|analysis|review|luck|lucky;analyse|analyze|review,guesses;"
        "how|what,could|should,done|guessed|played;could|should,done,better"},
    {"export", "Get the scores as a file", .ways =
        "download|csv|spreadsheet;export|download,score|data|csv"},
    {"room new", "Open a room", .ways = "new|open|create|start|make,room|race;race"},
    {"play", "Play a private game", .ways = "play,game|solo|alone;solo|practice|practise"},
    {0},
};
/* clang-format on */

struct fitting {
    const struct phrase *words;
    bool is_remark;
    bool used[PHRASE_MAX_WORDS];
    struct fit fit;
};

bool word_is_filler(const char *word, bool is_remark)
{
    return word_is_listed(word, REQUEST_FILLERS) ||
           (!is_remark && word_is_form_of(word, QUESTION_FILLERS));
}

/* False unless each word that the way asks for is there. */
static bool take_way(struct fitting *fitting, const char *way)
{
    while (*way != ';' && *way != '\0') {
        size_t i = 0;
        while (i < fitting->words->count &&
               (fitting->used[i] || !word_is_form_of(phrase_word(fitting->words, i), way))) {
            i++;
        }
        if (i == fitting->words->count) {
            return false;
        }
        fitting->used[i] = true;
        way += strcspn(way, ",;");
        way += *way == ',';
    }
    return true;
}

/* Any word could be a name, so one counts only where a name would stand. */
static bool is_name(const struct fitting *fitting, size_t index)
{
    const struct phrase *words = fitting->words;
    const char *word = phrase_word(words, index);
    if (word_is_filler(word, false) || word_is_listed(word, "everyone|everybody")) {
        return false;
    }
    bool in_place =
        index > 0 && (word_is_listed(phrase_word(words, index - 1),
                                     "for|of|is|how's|did|does|has|to|with|against|vs") ||
                      (index == 1 && fitting->used[0]));
    return phrase_mention(words, index) != NULL || strstr(word, "'s") != NULL ||
           (in_place && !fitting->is_remark);
}

/* Whether the text in `fit.detail`, which is the words from `first` to `last`, is such a detail. */
static bool is_detail(const struct fitting *fitting, enum detail detail, size_t first, size_t last)
{
    const char *text = fitting->fit.detail;
    switch (detail) {
    case DETAIL_PLAYER:
        return is_name(fitting, first) &&
               (last == first || (last == first + 1 && strpbrk(text, "<'") == NULL &&
                                  !word_is_filler(phrase_word(fitting->words, last), false)));
    case DETAIL_PERIOD:
        return leaders_period_read(text).outcome == READING_UNDERSTOOD ||
               period_read(text, 0, &(enum leaders_period){0}, &(struct period){0});
    case DETAIL_DAYS:
        return typed_days_have_shape(text);
    case DETAIL_TIME:
        return typed_time(text).flaw != MISREAD_TIME;
    case DETAIL_NUMBER:
        return text[strspn(text, "#0123456789")] == '\0';
    case DETAIL_GAME:
        return side_game_named(text) != NULL;
    case DETAIL_NONE:
        break;
    }
    return false;
}

/* False if one of the words is used already. */
static bool write_detail(struct fitting *fitting, size_t first, size_t last)
{
    const struct phrase *words = fitting->words;
    struct fit *fit = &fitting->fit;
    const char *start = phrase_rest(words, first);
    int length = (int)(phrase_rest(words, last) - start) + (int)strlen(phrase_word(words, last));
    bool mention = phrase_mention(words, first) != NULL;
    (void)snprintf(fit->detail, sizeof fit->detail, mention ? "<@%.*s>" : "%.*s", length, start);
    return memchr(&fitting->used[first], true, last - first + 1) == NULL;
}

/* The first, at its longest. */
static bool take_detail(struct fitting *fitting, enum detail detail)
{
    size_t count = detail != DETAIL_NONE ? fitting->words->count : 0;
    for (size_t first = 0; first < count; first++) {
        for (size_t end = count; end > first; end--) {
            if (write_detail(fitting, first, end - 1) &&
                is_detail(fitting, detail, first, end - 1)) {
                memset(&fitting->used[first], true, end - first);
                return true;
            }
        }
    }
    fitting->fit.detail[0] = '\0';
    return false;
}

static struct fit fit_of_way(struct fitting fitting, const char *way, enum detail detail)
{
    if (!take_way(&fitting, way)) {
        return (struct fit){.stray_words = FIT_NONE};
    }
    fitting.fit.leads = fitting.used[0];
    if (!take_detail(&fitting, detail) && *way == ';') {
        return (struct fit){.stray_words = FIT_NONE};
    }
    bool telling = false;
    for (size_t i = 0; i < fitting.words->count; i++) {
        bool filler = word_is_filler(phrase_word(fitting.words, i), fitting.is_remark);
        fitting.fit.stray_words += !fitting.used[i] && !filler;
        telling = telling || (fitting.used[i] && !filler);
    }
    /* "me" asks for statistics, but "give me a hint" does not. */
    if (!telling && fitting.fit.stray_words > 0) {
        fitting.fit.stray_words = FIT_NONE;
    }
    return fitting.fit;
}

struct fit fit_of(const struct phrasing *phrasing, const struct phrase *words, bool is_remark)
{
    struct fit best = {.stray_words = FIT_NONE};
    for (const char *way = phrasing->ways; *way != '\0'; way += *way == ';') {
        struct fit fit = fit_of_way((struct fitting){.words = words, .is_remark = is_remark}, way,
                                    phrasing->detail);
        best = fit.stray_words < best.stray_words ? fit : best;
        way += strcspn(way, ";");
    }
    return best;
}
