import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useTitle } from '../hooks.ts';
import { AccountForm, NameField, NewPasswordField, PasswordField } from '../players/account-form.tsx';
import { AccountSettings } from '../players/account-settings.tsx';
import { useVisitor } from '../visitor.ts';

export function AccountPage(): JSX.Element {
  const visitor = useVisitor();
  const { player, lapsed } = visitor;
  const [farewell, setFarewell] = useState('');
  useTitle('Account');
  if (player?.account) return <AccountSettings player={player} onSignedOut={setFarewell} />;
  return (
    <div class="cards account">
      <h1 class="visually-hidden">Account</h1>
      {farewell && (
        <p class="panel farewell" role="status">
          {farewell}
        </p>
      )}
      {!lapsed && (
        <section class="panel stack">
          <h2>New account</h2>
          <AccountForm
            action="Create account"
            submit={({ name, newPassword }) => visitor.register(name, newPassword)}
          >
            <p>Keep your games and ratings, and take them to any device.</p>
            <NameField name={player?.name} />
            <NewPasswordField />
            <p class="detail">No email is asked for, so a forgotten password cannot be reset.</p>
          </AccountForm>
        </section>
      )}
      <section class="panel stack">
        <h2>Sign in</h2>
        <AccountForm action="Sign in" submit={({ name, password }) => visitor.enterAccount(name, password)}>
          <NameField name={lapsed?.account ? lapsed.name : undefined} />
          <PasswordField />
          {player && (
            <p class="detail">
              The games that you played here as the guest <bdi>{player.name}</bdi> do not move to the account.
              Signing out brings that guest back.
            </p>
          )}
        </AccountForm>
      </section>
    </div>
  );
}
