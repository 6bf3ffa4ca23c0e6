/* The chat's commands about time. */
#include "test/sandbox/chat.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    DAY_SECONDS = 86400,
    MORNING_HOUR = 8,
    MOST_TICKS = 100
};

/* 2021-06-19, in days since 1970. */
enum {
    FIRST_PUZZLE_DAY = 18797
};

bool travel_knows_zone(const char *zone)
{
    char *path = text_format("/usr/share/zoneinfo/%s", zone);
    bool known = (strchr(zone, '/') || strcmp(zone, "UTC") == 0) && !strchr(zone, '.') &&
                 access(path, R_OK) == 0;
    free(path);
    return known;
}

void travel_use_zone(const char *zone)
{
    setenv("TZ", zone, 1);
    tzset();
}

time_t travel_now(struct chat *chat)
{
    json_t *clock = chat_ask(chat, "clock", NULL);
    time_t now = (time_t)field_number(clock, "now", 0);
    json_decref(clock);
    return now;
}

static struct tm wall_clock(const char *zone, time_t instant)
{
    struct tm local = {0};
    travel_use_zone(zone);
    localtime_r(&instant, &local);
    return local;
}

static int64_t puzzle_of(struct tm local)
{
    return timegm(&local) / DAY_SECONDS - FIRST_PUZZLE_DAY;
}

int64_t travel_todays_puzzle(struct chat *chat)
{
    return puzzle_of(wall_clock(field_text(chat->place, "zone"), travel_now(chat)));
}

static time_t instant_of(const char *zone, struct tm local)
{
    travel_use_zone(zone);
    local.tm_isdst = -1;
    return mktime(&local);
}

/* The first instant after `now` at which the wall clock shows the time of day in `wanted`. */
static time_t next_time(const char *zone, time_t now, struct tm wanted)
{
    struct tm today = wall_clock(zone, now);
    wanted.tm_year = today.tm_year;
    wanted.tm_mon = today.tm_mon;
    wanted.tm_mday = today.tm_mday;
    if (instant_of(zone, wanted) <= now) {
        wanted.tm_mday++;
    }
    return instant_of(zone, wanted);
}

static void show(const struct chat *chat, const char *zone, time_t instant)
{
    struct tm local = wall_clock(zone, instant);
    char line[64];
    strftime(line, sizeof line, "%a %Y-%m-%d %H:%M %Z", &local);
    printf(chat->colour ? "  \033[2m-- %s, puzzle %d --\033[0m\n" : "  -- %s, puzzle %d --\n", line,
           (int)puzzle_of(local));
}

bool travel_tick(struct chat *chat, const char *argument)
{
    int64_t remaining = 1;
    for (int i = 0; i < MOST_TICKS && remaining > 0; i++) {
        json_t *outcome = chat_ask(chat, "tick", NULL);
        json_t *counts = json_loads(field_text(outcome, "body"), 0, NULL);
        remaining = field_number(counts, "remaining", 0);
        json_decref(counts);
        json_decref(outcome);
        if (!chat_do(chat, "settle", NULL)) {
            break;
        }
    }
    return !*argument;
}

static void jump(struct chat *chat, time_t instant, bool quiet)
{
    if (chat_do(chat, "clock", json_pack("{sI}", "now", (json_int_t)instant)) && !quiet) {
        /* The second tick finds what had to wait for the history read that the first began. */
        travel_tick(chat, "");
        travel_tick(chat, "");
    }
}

static bool jump_to_hour(struct chat *chat, const char *argument, int hour)
{
    bool quiet = strcmp(argument, "quiet") == 0;
    if (*argument && !quiet) {
        return false;
    }
    const char *zone = field_text(chat->place, "zone");
    time_t now = travel_now(chat);
    time_t midnight = next_time(zone, now, (struct tm){0});
    time_t target = next_time(zone, now, (struct tm){.tm_hour = hour});
    if (midnight < target) {
        jump(chat, midnight, quiet);
        chat_catch_up(chat);
    }
    show(chat, zone, target);
    jump(chat, target, quiet);
    return true;
}

bool travel_midnight(struct chat *chat, const char *argument)
{
    return jump_to_hour(chat, argument, 0);
}

bool travel_morning(struct chat *chat, const char *argument)
{
    return jump_to_hour(chat, argument, MORNING_HOUR);
}

/* Reads the whole of `word` into `local`, or changes nothing. */
static bool read_time(const char *word, const char *format, struct tm *local)
{
    struct tm draft = *local;
    const char *end = strptime(word, format, &draft);
    if (!end || *end) {
        return false;
    }
    *local = draft;
    return true;
}

bool travel_to(struct chat *chat, const char *argument)
{
    const char *zone = field_text(chat->place, "zone");
    struct tm local = {0};
    bool timed = false;
    bool quiet = false;
    bool understood = true;
    char *words = text_format("%s", argument);
    char *rest = NULL;
    for (char *word = strtok_r(words, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        if (read_time(word, "%H:%M:%S", &local) || read_time(word, "%H:%M", &local)) {
            timed = true;
        } else if (strcmp(word, "quiet") == 0) {
            quiet = true;
        } else if (travel_knows_zone(word)) {
            zone = word;
        } else if (!read_time(word, "%Y-%m-%d", &local)) {
            understood = false;
        }
    }
    if (understood && timed) {
        time_t target =
            local.tm_mday ? instant_of(zone, local) : next_time(zone, travel_now(chat), local);
        show(chat, zone, target);
        jump(chat, target, quiet);
    }
    free(words);
    return understood && timed;
}

/* Game time runs on, so a jump alone cannot put a message in one particular second. */
bool travel_sent(struct chat *chat, const char *argument)
{
    struct tm local = {0};
    const char *line = strptime(argument, "%Y-%m-%d %H:%M:%S ", &local);
    if (!line || !*line) {
        return false;
    }
    long long instant = instant_of(field_text(chat->place, "zone"), local);
    json_object_set_new(chat->place, "ts", json_sprintf("%lld.000000", instant));
    chat_type(chat, line);
    json_object_del(chat->place, "ts");
    return true;
}

bool travel_zone(struct chat *chat, const char *argument)
{
    bool known = travel_knows_zone(argument);
    if (known) {
        field_set_text(chat->place, "zone", argument);
    }
    return known;
}

bool travel_show(struct chat *chat, const char *argument)
{
    show(chat, field_text(chat->place, "zone"), travel_now(chat));
    return !*argument;
}
