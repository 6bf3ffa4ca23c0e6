/* One player: their figures, form, distribution, and a calendar of a year's days. */
#include <stdlib.h>

#include "db/golf/cups.h"
#include "db/golf/honours.h"
#include "db/golf/records.h"
#include "server/features/web/board_html.h"
#include "server/game/days_off.h"
#include "server/game/wording/text.h"

enum {
    FORM_GAMES = 30,
    WEEK_LENGTH = 7,
    /* In the charts' own units. */
    CHART_WIDTH = 360,
    CHART_LEFT = 32,
    CHART_ROW = 24,
};

struct career {
    const struct stats_score *scores; /* through today */
    size_t count;
    struct stats stats;
};

static void write_figure(struct html *html, const char *label, const char *figure)
{
    html_add(html, "<div><dt>%s</dt><dd>%s</dd></div>\n", label, figure);
}

static void write_figures(struct visit *visit, const char *user, const struct stats *stats)
{
    struct db *db = visit->game->db;
    struct channel_key key = visit->link.channel;
    struct html *html = &visit->html;
    struct handicap handicap =
        *db_handicaps(db, key, (struct id_list){&user, 1}, game_today(visit->game));
    html_add(html, "<dl>\n");
    write_figure(html, "Games", db_printf(db, "%d", stats->played));
    write_figure(html, "Average score", db_printf(db, "%.2f", stats->average_hundredths / 100.0));
    if (handicap.days > 0) {
        write_figure(html, "Handicap",
                     db_printf(db, "%+.2f", handicap_hundredths(handicap) / 100.0));
    }
    write_figure(html, "Streak", db_printf(db, "%d", stats->current_streak));
    write_figure(html, "Best streak", db_printf(db, "%d", stats->best_streak));
    write_figure(html, "Rounds won", db_printf(db, "%d", db_rounds_won(db, key, user)));
    write_figure(html, "Cups won", db_printf(db, "%d", db_cups_won(db, key, user)));
    html_add(html, "</dl>\n");
}

static int y_of(int score)
{
    return CHART_ROW * score - CHART_ROW / 2;
}

static void write_form(struct html *html, const struct career *career)
{
    int games = career->count < FORM_GAMES ? (int)career->count : FORM_GAMES;
    const struct stats_score *latest = career->scores + career->count - games;
    html_add(html,
             "<section>\n<h2>Form <small>the latest games</small></h2>\n"
             "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Scores, oldest first:",
             CHART_WIDTH, CHART_ROW * SCORE_FAILED);
    for (int i = 0; i < games; i++) {
        html_add(html, " %s", text_score(latest[i].score));
    }
    html_add(html, "\">\n");
    for (int score = 1; score <= SCORE_FAILED; score++) {
        html_add(html, "<path class=\"%s\" d=\"M24 %dH%d\"/><text x=\"10\" y=\"%d\">%s</text>\n",
                 score == SCORE_PAR ? "rule par" : "rule", y_of(score), CHART_WIDTH, y_of(score),
                 text_score(score));
    }
    int step = (CHART_WIDTH - CHART_LEFT - 4) / (games > 1 ? games - 1 : 1);
    html_add(html, "<g class=\"pen0\"><polyline points=\"");
    for (int i = 0; i < games; i++) {
        html_add(html, "%d,%d ", CHART_LEFT + i * step, y_of(latest[i].score));
    }
    html_add(html, "\"/>\n");
    for (int i = 0; i < games; i++) {
        html_add(html, "<circle cx=\"%d\" cy=\"%d\" r=\"3.5\"/>", CHART_LEFT + i * step,
                 y_of(latest[i].score));
    }
    html_add(html, "</g></svg>\n</section>\n");
}

static void write_distribution(struct html *html, const int *games)
{
    int most = 1;
    html_add(html,
             "<section>\n<h2>Scores <small>how often each came</small></h2>\n"
             "<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"Games by score:",
             CHART_WIDTH, CHART_ROW * SCORE_FAILED);
    for (int score = 1; score <= SCORE_FAILED; score++) {
        most = games[score - 1] > most ? games[score - 1] : most;
        html_add(html, " %d of %s.", games[score - 1], text_score(score));
    }
    html_add(html, "\">\n");
    for (int score = 1; score <= SCORE_FAILED; score++) {
        int width = (games[score - 1] * (CHART_WIDTH - 3 * CHART_LEFT) + most - 1) / most;
        html_add(html,
                 "<text x=\"10\" y=\"%d\">%s</text><rect x=\"24\" y=\"%d\" width=\"%d\" "
                 "height=\"18\" rx=\"2\"/><text class=\"count\" x=\"%d\" y=\"%d\">%d</text>\n",
                 y_of(score), text_score(score), y_of(score) - 9, width, CHART_LEFT + width,
                 y_of(score), games[score - 1]);
    }
    html_add(html, "</svg>\n</section>\n");
}

/* `score` is the month's first. Returns the one after its last. */
static const struct stats_score *write_month(struct html *html, const struct stats_score *score,
                                             const struct stats_score *end)
{
    struct period month = period_of_months(score->puzzle, 1);
    html_add(html, "<table><caption>%s</caption>\n<thead><tr>",
             calendar_month_name(calendar_date(month.first).month));
    int monday = month.first - calendar_weekday(month.first);
    for (int day = monday + WEEK_LENGTH; day < monday + 2 * WEEK_LENGTH; day++) {
        const char *name = calendar_weekday_name(day);
        html_add(html, "<th abbr=\"%s\">%s", name, (char[]){name[0], name[1], '\0'});
    }
    html_add(html, "<tbody>");
    for (int day = monday; day <= month.last; day++) {
        html_add(html, (day - monday) % WEEK_LENGTH == 0 ? "\n<tr><td>" : "<td>");
        if (day >= month.first) {
            html_add(html, "<small>%d</small>", calendar_date(day).day);
        }
        if (score < end && score->puzzle == day) {
            board_html_write_score(html, &(struct board_cell){.value = score++->score});
        }
    }
    html_add(html, "\n</table>\n");
    return score;
}

/* Of the year that the visit asks for, or else the latest that they played in. */
static void write_calendar(struct visit *visit, const struct career *career)
{
    struct html *html = &visit->html;
    const struct stats_score *end = career->scores + career->count;
    int first = calendar_date(career->scores->puzzle).year;
    int last = calendar_date(end[-1].puzzle).year;
    long asked = strtol(visit->of, NULL, 10);
    int year = asked >= first && asked <= last ? (int)asked : last;
    html_add(html, "<section>\n<h2>%d <small>day by day</small></h2>\n<div class=\"calendar\">\n",
             year);
    for (const struct stats_score *score = career->scores; score < end;) {
        score =
            calendar_date(score->puzzle).year == year ? write_month(html, score, end) : score + 1;
    }
    html_add(html, "</div>\n</section>\n<p class=\"steps\">");
    for (int other = first; other <= last; other++) {
        if (other != year) {
            html_add(html, "<a href=\"player?player=%s&amp;of=%d\">%d</a>", visit->player, other,
                     other);
        }
    }
    html_add(html, "<a class=\"later\" href=\"year?of=%d&amp;player=%s\">%d in review</a></p>\n",
             year, visit->player, year);
}

bool player_page_write(struct visit *visit)
{
    const struct game *game = visit->game;
    struct board_player player = visit_find_player(visit);
    if (player.user == NULL) {
        return false;
    }
    struct career career = {0};
    size_t count = db_scores_of(game->db, game->channel.key, player.user, &career.scores);
    career.stats =
        stats_compute(career.scores, count, game_today(game), days_off_excused(game, player.user));
    career.count = (size_t)career.stats.played;
    visit->title = visit_name_of(visit, player);
    html_add(&visit->html, "<section>\n<h2><bdi>%s</bdi></h2>\n", visit->title);
    if (career.count == 0) {
        html_add(&visit->html, "<p class=\"empty\">Their Wordle scores will be here, once they "
                               "have some.</p>\n</section>\n");
        return true;
    }
    write_figures(visit, player.user, &career.stats);
    html_add(&visit->html, "</section>\n<div class=\"pair\">\n");
    write_form(&visit->html, &career);
    write_distribution(&visit->html, career.stats.distribution);
    html_add(&visit->html, "</div>\n");
    write_calendar(visit, &career);
    return true;
}
