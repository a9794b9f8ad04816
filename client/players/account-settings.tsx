import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Refusal } from '../../shared/game/refusal.ts';
import type { Identity } from '../../shared/protocol/messages.ts';
import { to } from '../address.ts';
import { PlayerName } from '../parts/player-name.tsx';
import { visitor } from '../visitor.ts';
import { AccountForm, NameField, NewPasswordField, PasswordField } from './account-form.tsx';

interface Props {
  player: Identity;
  onSignedOut: (farewell: string) => void;
}

export function AccountSettings({ player, onSignedOut }: Props): JSX.Element {
  const { api } = visitor;
  function leave(farewell: string, answer?: object): object | undefined {
    if (answer instanceof Refusal) return answer;
    visitor.signOut();
    onSignedOut(farewell);
    return answer;
  }

  return (
    <section class="panel notice stack account">
      <h1>Your account</h1>
      <p>
        Signed in as <PlayerName {...player} />
      </p>
      <div class="actions">
        <a class="button" href={to(`players/${player.id}`)}>
          Profile
        </a>
        <button onClick={() => leave('You are signed out on this device.')}>Sign out</button>
      </div>
      <details>
        <summary>Name</summary>
        <AccountForm
          action="Change name"
          done="Sign in with this name from now on."
          submit={({ name, password }) => visitor.rename(name, password)}
        >
          <p class="detail">
            You sign in with the new name, and anyone may take the old one. Past games keep the old one.
          </p>
          <NameField name={player.name} />
          <PasswordField />
        </AccountForm>
      </details>
      <details>
        <summary>Password</summary>
        <AccountForm
          action="Change password"
          done="The password is changed."
          submit={async ({ password, newPassword }) =>
            visitor.adopt(await api.changePassword(password, newPassword))
          }
        >
          <p class="detail">This signs out every other device, and ends your overlay's address.</p>
          <PasswordField />
          <NewPasswordField />
        </AccountForm>
      </details>
      <details>
        <summary>Devices</summary>
        <AccountForm
          action="Sign out everywhere"
          submit={async () => leave('You are signed out on every device.', await api.signOutEverywhere())}
        >
          <p class="detail">This signs out every device, this one too, and ends your overlay's address.</p>
        </AccountForm>
      </details>
      <details>
        <summary>For bot authors</summary>
        <BotToken bot={player.bot} />
      </details>
      <details>
        <summary>Deletion</summary>
        <AccountForm
          action="Delete account"
          tone="danger"
          submit={async ({ password }) =>
            leave('Your account is deleted.', await api.deleteAccount(password))
          }
        >
          <p class="detail">
            Your ratings and stars go, and your name leaves your past games. This cannot be undone.
          </p>
          <PasswordField />
        </AccountForm>
      </details>
    </section>
  );
}

function BotToken({ bot }: { bot: boolean }): JSX.Element {
  const [token, setToken] = useState('');
  async function issue(password: string): Promise<object> {
    const answer = visitor.adopt(await visitor.api.becomeBot(password));
    if (!(answer instanceof Refusal)) setToken(answer.token);
    return answer;
  }
  return (
    <AccountForm
      action={bot ? 'Get a new token' : 'Mark as a bot for good'}
      tone={bot ? 'primary' : 'danger'}
      submit={({ password }) => issue(password)}
    >
      <p class="detail">
        A bot's account is labelled, and is never rated again. Getting a token ends every earlier one.
      </p>
      <PasswordField />
      {token && (
        <label>
          Keep this secret, and give it to your bot as LANTERNFALL_BOT_TOKEN
          <input
            readOnly
            defaultValue={token}
            key={token}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
      )}
    </AccountForm>
  );
}
