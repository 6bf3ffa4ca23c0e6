#include "server/features/import/matching.h"

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "core/text/spelling.h"
#include "db/golf/guests.h"
#include "db/workspaces/people.h"

enum {
    DAYS_AROUND_THE_WORLD = 2, /* someone's puzzle can be a day ahead of UTC's */
};

/* The ids of members, by a key of their names: "" where several fit. */
struct directory {
    json_t *by_name;
    json_t *by_first_name;
    json_t *names; /* a display name and a full name, by id */
    json_t *taken; /* the ids that the file has, or that one of its names stands for */
};

/* The name, or its first word, as it would be typed in a command. Empty if there is none. */
static struct spelling key_of(const char *name, bool first_word)
{
    struct phrase words;
    if (name == NULL || !phrase_split(&words, name, strlen(name))) {
        return (struct spelling){""};
    }
    const char *key = first_word ? phrase_word(&words, 0) : phrase_rest(&words, 0);
    return spelling_plain(key + (key[0] == '@'));
}

static void enter(json_t *index, struct spelling key, const char *id)
{
    if (key.text[0] != '\0') {
        bool clashes =
            json_object_get(index, key.text) != NULL && !json_text_is(index, key.text, id);
        json_set_text(index, key.text, clashes ? "" : id);
    }
}

static void add_member(struct directory *directory, const char *id, const char *name,
                       const char *full_name)
{
    const char *const names[] = {name, full_name};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        enter(directory->by_name, key_of(names[i], false), id);
        enter(directory->by_first_name, key_of(names[i], true), id);
    }
    json_object_set_new(directory->names, id, json_pack("[s, s?]", name, full_name));
}

static struct directory open_directory(struct game *game, const struct score_file *file,
                                       const json_t *members)
{
    struct directory directory = {json_object(), json_object(), json_object(), json_object()};
    struct db_rows *known = db_named_members(game->db, game->channel.key.team);
    while (db_next(known)) {
        add_member(&directory, db_get_text(known, 0), db_get_text(known, 1), db_get_text(known, 2));
    }
    const char *id = NULL;
    json_t *names = NULL;
    json_object_foreach((json_t *)members, id, names)
    {
        add_member(&directory, id, json_string_value(json_array_get(names, 0)),
                   json_string_value(json_array_get(names, 1)));
    }
    for (size_t i = 0; i < file->player_count; i++) {
        json_object_set_new(directory.taken, file->players[i].id, json_null());
    }
    return directory;
}

/* The one member that fits, or NULL. */
static const char *fit(struct db *db, const json_t *index, const char *name)
{
    const char *id = json_text_at(index, key_of(name, false).text);
    return id != NULL && id[0] != '\0' ? db_printf(db, "%s", id) : NULL;
}

/* What was so in an earlier import comes before any guess, so that a second changes nothing. */
static const char *recognise(const struct directory *directory, const struct file_player *player,
                             const struct name_record *record, bool *sure)
{
    *sure = true;
    if (record->id_is_forgotten) {
        return record->id_is_known ? player->id : NULL;
    }
    if (record->guest_has_played && json_object_get(directory->taken, record->guest) == NULL) {
        return record->guest;
    }
    if (record->id_is_known || json_object_get(directory->names, player->id) != NULL) {
        return player->id;
    }
    if (record->alias != NULL || record->name_is_forgotten) {
        return record->alias;
    }
    *sure = false;
    return record->guest;
}

/* Whole names first. Two names of a file are two people, so a guess takes nobody who is taken. */
static void guess_members(struct db *db, const struct directory *directory,
                          const struct score_file *file, struct name_match *matches, bool *sure)
{
    const json_t *const indexes[] = {directory->by_name, directory->by_first_name};
    for (size_t index = 0; index < sizeof indexes / sizeof(json_t *); index++) {
        for (size_t i = 0; i < file->player_count; i++) {
            const char *id = sure[i] ? NULL : fit(db, indexes[index], file->players[i].name);
            if (id != NULL && json_object_get(directory->taken, id) == NULL) {
                json_object_set_new(directory->taken, id, json_null());
                matches[i].player = id;
                sure[i] = true;
            }
        }
    }
}

/* Someone who was forgotten and has played again since keeps what came after. */
static void bar_the_forgotten(struct game *game, struct name_match *matches, size_t count)
{
    struct db_rows **people = db_new(game->db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        if (matches[i].player != NULL && !guest_is(matches[i].player)) {
            people[i] = db_person_request(game->db, game->channel.key.team, matches[i].player);
        }
    }
    for (size_t i = 0; i < count; i++) {
        struct person person = people[i] != NULL ? db_person_read(people[i]) : (struct person){0};
        if (person.erased_at != 0 && (person.asked_at == 0 || person.erased_at == INT64_MAX)) {
            matches[i] = (struct name_match){0};
        } else if (person.erased_at != 0) {
            matches[i].takes_over = false;
            matches[i].first_day = calendar_utc_day(person.erased_at) + DAYS_AROUND_THE_WORLD;
        }
    }
}

static void take_choice(struct name_match *match, const struct name_record *record, const char *id)
{
    if (strcmp(id, CHOSEN_GUEST) == 0) {
        match->player = record->name_is_forgotten ? NULL : record->guest;
    } else {
        match->player = id;
        match->takes_over = record->guest_has_played;
    }
}

static const char *copy_text(struct db *db, const json_t *text)
{
    return json_is_string(text) ? db_printf(db, "%s", json_string_value(text)) : NULL;
}

struct name_match *matching_find(struct game *game, const struct score_file *file,
                                 const json_t *chosen, const json_t *members)
{
    struct db *db = game->db;
    size_t count = file->player_count;
    struct db_rows **records = db_new(db, count, sizeof(struct db_rows *));
    for (size_t i = 0; i < count; i++) {
        const struct file_player *player = &file->players[i];
        records[i] =
            db_name_request(db, game->channel.key, player->name,
                            db_printf(db, "%s", key_of(player->name, false).text), player->id);
    }
    struct directory directory = open_directory(game, file, members);
    struct name_match *matches = db_new(db, count, sizeof *matches);
    bool *sure = db_new(db, count, sizeof *sure);
    for (size_t i = 0; i < count; i++) {
        struct name_record record = db_name_read(records[i]);
        const char *id = json_text_at(chosen, file->players[i].name);
        matches[i].guest = record.guest;
        matches[i].player = recognise(&directory, &file->players[i], &record, &sure[i]);
        if (id != NULL && !record.id_is_forgotten) {
            take_choice(&matches[i], &record, id);
            sure[i] = true;
        }
        if (matches[i].player != NULL && !guest_is(matches[i].player)) {
            json_object_set_new(directory.taken, matches[i].player, json_null());
        }
    }
    guess_members(db, &directory, file, matches, sure);
    bar_the_forgotten(game, matches, count);
    for (struct name_match *match = matches; match < matches + count; match++) {
        const json_t *names = json_object_get(directory.names, match->player);
        match->name = copy_text(db, json_array_get(names, 0));
        match->full_name = copy_text(db, json_array_get(names, 1));
    }
    json_decref(directory.by_name);
    json_decref(directory.by_first_name);
    json_decref(directory.names);
    json_decref(directory.taken);
    return matches;
}

void matching_forget(struct db *db, const char *team, const char *user, int64_t now)
{
    struct db_rows *names = db_names_of(db, team, user);
    struct spelling name = key_of(db_get_text(names, 0), false);
    struct spelling full_name = key_of(db_get_text(names, 1), false);
    struct spelling anonymous = key_of(ANONYMOUS_NAME, false); /* as in a file of our own */
    db_names_bar(db, team, user, (const char *[]){name.text, full_name.text, anonymous.text}, now);
}
