// What someone who wanted this bot would write on Slack's own framework: verify, store the first
// submission, read the card, answer 200 after the commit, post the reply. It keeps no outbox, so a
// reply that fails is lost, and it knows nothing of edits, late shares or settings.
const { isPrimary } = require('node:cluster');
const { App, LogLevel } = require('@slack/bolt');
const { Pool } = require('pg');

const HOLES = 3;
const MISSED = 7;
const NAMES = ['hole in one', 'eagle', 'birdie', 'par', 'bogey', 'double bogey', 'triple bogey'];
const HEADER = /Wordle\s+(\d{1,3}(?:[,.]?\d{3})?)\s+([1-6X])\/6(\*?)/i;
const PUZZLE_ZERO = Date.UTC(2021, 5, 19);
const DAY_MS = 24 * 60 * 60 * 1000;

const localDate = new Intl.DateTimeFormat('en-CA', { timeZone: 'America/Los_Angeles' });
const pool = new Pool({ connectionString: process.env.DATABASE_URL });
const app = new App({
  signingSecret: process.env.SLACK_SIGNING_SECRET,
  authorize: async () => ({ botToken: process.env.SLACK_BOT_TOKEN, botId: 'B1', botUserId: 'UBOT' }),
  clientOptions: { slackApiUrl: process.env.SLACK_API_URL },
  processBeforeResponse: true, // answer once the listener has committed
  logLevel: LogLevel.ERROR,
});

function puzzleOf(ts) {
  return (Date.parse(localDate.format(parseInt(ts, 10) * 1000)) - PUZZLE_ZERO) / DAY_MS;
}

async function storeIfFirst(values) {
  const { rowCount } = await pool.query({
    name: 'store',
    text: `INSERT INTO submissions (team, channel, puzzle, player, score, hard, ts)
           VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
    values,
  });
  return rowCount === 1;
}

// Rounds are simply every three played days.
async function readCard(team, channel, player) {
  const { rows } = await pool.query({
    name: 'card',
    text: `SELECT min(score) FILTER (WHERE player = $3) AS score FROM submissions
           WHERE team = $1 AND channel = $2 GROUP BY puzzle ORDER BY puzzle`,
    values: [team, channel, player],
  });
  const round = Math.ceil(rows.length / HOLES);
  return { round, scores: rows.slice((round - 1) * HOLES).map((row) => row.score ?? MISSED) };
}

function replyText(player, score, { round, scores }) {
  const total = scores.reduce((sum, each) => sum + each, 0);
  return `<@${player}> shot *${score}*, ${NAMES[score - 1]}\n`
    + `Round ${round}, hole ${scores.length} of ${HOLES} · `
    + `Card: ${scores.join(' + ')} = ${total} · ${HOLES - scores.length} holes left`;
}

app.message(HEADER, async ({ message, context, client, logger }) => {
  const [, number, guesses, star] = context.matches;
  const { channel, user, ts } = message;
  const puzzle = Number(number.replace(/\D/g, ''));
  const score = Number(guesses) || MISSED;
  if (message.subtype || puzzle !== puzzleOf(ts)) return;
  if (!await storeIfFirst([context.teamId, channel, puzzle, user, score, star === '*', ts])) return;
  const text = replyText(user, score, await readCard(context.teamId, channel, user));
  // Not awaited, so that the answer to the event does not wait for Slack.
  client.chat.postMessage({
    channel,
    text,
    blocks: [{ type: 'section', text: { type: 'mrkdwn', text } }],
    metadata: { event_type: 'hole_scored', event_payload: { key: `${channel}:share:${ts}` } },
  }).catch((error) => logger.error(error));
});

async function main() {
  await pool.query(`CREATE TABLE IF NOT EXISTS submissions (
    team text, channel text, puzzle integer, player text,
    score smallint NOT NULL, hard boolean NOT NULL, ts text NOT NULL,
    PRIMARY KEY (team, channel, puzzle, player))`);
  const server = await app.start({ port: Number(process.env.PORT), host: '127.0.0.1' });
  if (isPrimary) console.error(`listening on 127.0.0.1:${server.address().port}`);
  process.on('SIGTERM', () => process.exit(0));
}

main();
