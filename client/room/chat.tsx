import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import { MAX_CHAT_LENGTH } from '../../shared/protocol/messages.ts';
import { tableSettingsOf } from '../../shared/protocol/state.ts';
import type { TableClient } from '../../shared/protocol/table-client.ts';
import { useAttempt } from '../hooks.ts';
import { Problem } from '../parts/fields.tsx';
import { LabelledName } from '../players/labels.tsx';
import { useStreamer } from '../streamer.ts';
import { visitor } from '../visitor.ts';

export function Chat({ client }: { client: TableClient }): JSX.Element {
  const { chat, state, admission, status } = client.connection;
  const { muted } = tableSettingsOf(state!);
  const [streamer] = useStreamer();
  const [text, setText] = useState('');
  const [problem, attempt] = useAttempt();
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [chat]);
  if (streamer) return <p class="detail">Chat is hidden while you stream.</p>;

  async function send(): Promise<Refusal | undefined> {
    const refusal = await client.say(text);
    if (!refusal) setText('');
    return refusal;
  }
  async function join(): Promise<Refusal | undefined> {
    const player = await visitor.signIn();
    return player instanceof Refusal ? player : void client.connection.rejoin();
  }

  return (
    <div class="stack">
      <div class="chat" role="log" aria-label="Chat" tabIndex={0} ref={log}>
        {chat.length === 0 && (
          <p class="detail">Nothing has been said yet. Players hear spectators only between games.</p>
        )}
        {chat.map((line) => (
          <p class={line.spectator ? 'spectator' : ''}>
            <LabelledName player={line} />
            {line.spectator && <span class="tag">watching</span>} <span dir="auto">{line.text}</span>
            {client.isHost && line.spectator && (
              <button
                onClick={() =>
                  attempt(client.host({ action: 'mute', id: line.id, on: !muted.includes(line.id) }))
                }
              >
                {muted.includes(line.id) ? 'Unmute' : 'Mute'}
              </button>
            )}
          </p>
        ))}
      </div>
      {admission!.playerId ? (
        <form class="share" onSubmit={(event) => (event.preventDefault(), attempt(send()))}>
          <input
            aria-label="Message"
            value={text}
            maxLength={MAX_CHAT_LENGTH}
            onInput={(event) => setText(event.currentTarget.value)}
            autocomplete="off"
            required
          />
          <button disabled={status !== 'online'}>Send</button>
        </form>
      ) : (
        <button onClick={() => attempt(join())}>Join the chat</button>
      )}
      <Problem text={problem} />
    </div>
  );
}
