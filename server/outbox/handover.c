#include "server/outbox/handover.h"

#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/random.h"
#include "server/outbox/lanes.h"
#include "server/outbox/wait.h"

struct offered_job {
    struct handover *handover;
    enum job_queue queue;
    struct handed_job *handed;
    struct added_job added;
};

void handover_offer(struct handover *handover, struct db *db)
{
    *db_job_taker(db) = handover;
}

static void hand_over_if_leased(void *context)
{
    const struct offered_job *offered = context;
    struct handed_job *handed = offered->handed;
    handed->claimed.job.id = db_outbox_leased_id(offered->added);
    if (handed->claimed.job.id == 0 && !db_commit_is_in_doubt(db_of(offered->added.id))) {
        handover_free(handed);
        return;
    }
    struct handed_job *_Atomic *waiting = &offered->handover->waiting[offered->queue];
    while (!atomic_compare_exchange_weak(waiting, &handed->next, handed)) {
    }
}

void handover_add(struct db *db, struct lane_key lane, enum job_queue queue, struct stored_job job,
                  json_t *payload)
{
    struct handover *handover = *db_job_taker(db);
    if (handover == NULL || handover->room[queue]-- <= 0) {
        db_outbox_add(db, lane, (int)queue, job, (struct lease_offer){0});
        json_decref(payload);
        return;
    }
    struct handed_job *handed = memory_new(1, sizeof *handed);
    struct arena *texts = &handed->texts;
    handed->claimed.lane = lane_copy(texts, lane);
    handed->claimed.job = job;
    handed->claimed.job.payload = arena_copy_text(texts, job.payload);
    handed->tenure = (struct tenure){random_int64(), clock_steady_ms()};
    handed->payload = payload;
    struct lease_offer offer = {handed->tenure.token, wait_lease_ms(handover->config)};
    struct offered_job *offered = db_new(db, 1, sizeof *offered);
    *offered = (struct offered_job){handover, queue, handed,
                                    db_outbox_add(db, lane, (int)queue, job, offer)};
    db_on_end(db, hand_over_if_leased, offered);
}

struct handed_job *handover_take(struct handover *handover, enum job_queue queue)
{
    return atomic_exchange(&handover->waiting[queue], NULL);
}

void handover_free(struct handed_job *list)
{
    while (list != NULL) {
        struct handed_job *handed = list;
        list = handed->next;
        json_decref(handed->payload);
        arena_release(&handed->texts);
        free(handed);
    }
}
