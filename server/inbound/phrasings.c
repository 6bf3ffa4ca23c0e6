#include "server/inbound/phrasings.h"

#include <stddef.h>

const char REQUEST_FILLERS[] =
    "show|give|tell|see|view|check|list|get|display|me|my|our|us|the|this|current|latest|for|of|"
    "on|in|at|to|about|please|now|so|far|wordle|golf|i|i'm|im|i'll|i'd|am|be|will|want|need|like|"
    "can|could|would|you|all|every|each|day|daily|today|today's";

const char QUESTION_FILLERS[] =
    "who|what|how|when|where|which|why|is|are|was|were|do|does|did|has|have|had|got|a|an|it|that|"
    "there|here|we|your|right|currently|many|much|any|and|with|again|actually|even|just|still|"
    "look|looking|going|mean|work|bot|game|thing|channel|up|anyone|let|know|moment";

const char PLEASANTRIES[] = "thanks|thank|you|thx|ty|cheers|ok|okay|cool|great|nice|lol|got|it";

#define WINNING "winning|leading|lead|ahead|first|top|beating"
#define BOARD "standing|leaderboard|scoreboard|board|table|ranking|score"
#define STATS "stat|statistic|streak|average|avg"
#define STOP "stop|off|cancel|disable|no|don't|dont|mute|quit|end|remove|delete"
#define REMIND "remind|reminder|reminding|ping|pinging|nudge|notification|notify|messaging|message"
#define WAYS_TO_LEADERS                                                                            \
    "leaderboard|leader|top|ranking;who," WINNING "|won|best;" BOARD "|winner;most,win|won;"       \
    "best,player|average|score"

const struct phrasing PHRASINGS[] = {
    /* The first three are offered when nothing else fits. */
    {"standings", "Who is winning",
     "standing|scores|scoreboard|board|table|today;who|i," WINNING "|last|losing;"
     "who|i," WINNING ",round|place;who|i,played|playing;who,hasn't|haven't|not,played,yet;"
     "who,hasn't|haven't|not,played;what|my,place|position|rank;where,i|we,stand;where,am,i;"
     "how,everyone|we,doing;how|what|which|current,round|hole,going|on|is|current;hole,left;"
     "round," BOARD ";when,round,end|over|finish",
     DETAIL_NONE, false},
    {"stats", "My stats", STATS ";my,handicap|record;handicap;how,doing|good;how,many,i,won|win",
     DETAIL_PLAYER, false},
    {"help", "Help",
     "help|command|menu|option|info;what,can,do;who|what,are,you;good,morning|afternoon|evening;"
     "who,organiser|organizer|admin|charge|run;there|yo|howdy",
     DETAIL_NONE, false},

    {"help playing", "How to play",
     "how|i|to,join|play|start|started|begin|enter|participate|register;sign,up;what,is,this;"
     "how|where,share|submit|post|paste;how|where,share|submit|post|paste,score|result;"
     "how,work;instruction",
     DETAIL_NONE, false},
    {"help words", "Golf words",
     "what|explain|define,birdie|eagle|par|bogey|bogie;what,double|triple,bogey;what,hole,in,one;"
     "what,a,hole|round|card;glossary",
     DETAIL_NONE, false},
    {"rules", "The rules",
     "rule|scoring|deadline|cutoff;how,score|scored|point,work|calculated;miss|missed|forget,day|"
     "if;"
     "what,happen,if,miss|forget|fail;when|time,day|hole,end|close|reset;weekend,count;"
     "why,7|seven;why,score|share,count|counted,didn't|not|wasn't;hard,mode",
     DETAIL_NONE, false},
    {"card", "My card", "card|scorecard;my,score|total|round;what,did,score|get", DETAIL_PLAYER,
     false},
    {"round", "The last result",
     "who,won;who,won,round|yesterday;who,won,last,round|time;last|previous,round|result|winner;"
     "round,result|winner",
     DETAIL_NUMBER, false},
    {"leaders", "Who has won most", WAYS_TO_LEADERS, DETAIL_PERIOD, false},
    {"history", "Past rounds",
     "history|result|winner;past|previous|earlier|old,round|result|winner", DETAIL_NUMBER, false},
    {"cup", "The Cup", "cup|season;cup|season," WINNING "|won|point|winner|" BOARD, DETAIL_PERIOD,
     false},
    {"vs", "Me against another player", "vs|versus|against|compare|h2h;head,to,head", DETAIL_PLAYER,
     false},
    {"standings", "Who is winning", "score", DETAIL_NONE, false},
    {"stats", "My stats", "me", DETAIL_NONE, false},
    {"games", "Other daily games", "game;side|other,game;;" BOARD ";who," WINNING, DETAIL_GAME,
     false},
    {"stats", "My stats", STATS, DETAIL_GAME, false},
    {"leaders", "Who has won most", WAYS_TO_LEADERS, DETAIL_GAME, false},
    {"settings", "The settings", "setting|config|configuration|timezone;time,zone", DETAIL_NONE,
     false},
    {"help setup", "Setting up",
     "how,set,up;how,change|set,setting|timezone|rule|hole;how,change|set,time,zone", DETAIL_NONE,
     false},
    {"help void", "Mending a score",
     "wrong|mistake|typo;wrong|undo|fix|withdraw|delete|remove|change,score|share;"
     "shared|posted|pasted,wrong,score|share",
     DETAIL_NONE, false},

    {"remind off", "Stop my reminder",
     "stop|unsubscribe|mute;" STOP "," REMIND ";turn|switch,off," REMIND ";no,more," REMIND,
     DETAIL_NONE, false},
    {"remind", "My reminder", "reminder", DETAIL_TIME, true},
    {"remind", "A daily reminder", REMIND ";set|change|add," REMIND ";" REMIND ",play", DETAIL_TIME,
     false},
    {"away", "Time away", "ooo|oof|pto|vacation", DETAIL_DAYS, true},
    {"away", "Time away",
     "away|ooo|pto|vacation|holiday|pause|stop|break|sick|travelling|traveling;out,office;"
     "i|i'm|im|i'll|day|time,off|out;can't|cant|won't|not,play|playing;on,leave",
     DETAIL_DAYS, false},
    {"skip", "Days off for everyone", "holiday", DETAIL_DAYS, false},
    {"back", "I'm back", "back|resume|unpause|returned", DETAIL_NONE, false},
    {"forget-me", "Erase my data",
     "stop|unsubscribe;opt,out;forget|delete|erase|remove,me|data|account|stat", DETAIL_NONE,
     false},
    {"organiser", "The organisers", "organizer|organiser", DETAIL_NONE, true},
    {"room new", "Open a room", "new|open|create|start|make,room|race;race", DETAIL_NONE, false},
    {"play", "Play a private game", "play,game|solo|alone;solo|practice|practise", DETAIL_NONE,
     false},
    {0},
};
