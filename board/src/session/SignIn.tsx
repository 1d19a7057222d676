import { useEffect, useState } from "preact/hooks";
import type { Identity } from "../api/types";
import { useTitle } from "../lib/route";
import { ActionButton } from "../ui/ActionButton";
import { Check, Field, Form, text } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Failure } from "../ui/Notice";
import { signIn } from "./credential";
import { isOffered, leaveForProvider, openProvider } from "./provider";

interface Props {
  onSignIn: (me: Identity) => void;
}

/** With keepPage, the provider opens in another tab. */
function ProviderButton({ onSignIn, keepPage }: Props & { keepPage?: boolean }) {
  const [offered, setOffered] = useState(false);
  const [error, setError] = useState<Error>();
  // If the server cannot say, a key is still a way in.
  useEffect(() => void isOffered().then(setOffered, () => undefined), []);
  const openBeside = async () => void (await openProvider()).signedIn.then(onSignIn, setError);
  if (!offered) return null;
  return (
    <>
      <ActionButton class="primary" action={keepPage ? openBeside : leaveForProvider}>
        Use single sign-on
      </ActionButton>
      <Failure error={error} />
    </>
  );
}

export function SignInForm({ onSignIn, keepPage }: Props & { keepPage?: boolean }) {
  return (
    <>
      <ProviderButton onSignIn={onSignIn} keepPage={keepPage} />
      <Form
        submit="Sign in"
        action={async (form) => onSignIn(await signIn(text(form, "key").trim(), form.has("remember")))}
      >
        <Field label="Key">
          <input name="key" type="password" autocomplete="off" required autofocus />
        </Field>
        <Check name="remember" label="Stay signed in on this device" />
      </Form>
    </>
  );
}

export function SignIn({ onSignIn, error }: Props & { error?: Error }) {
  useTitle("Sign in");
  return (
    <main class="sign-in">
      <Icon name="logo" />
      <h1>Sign in to Quorate</h1>
      <div class="panel padded stack">
        <Failure error={error} />
        <SignInForm onSignIn={onSignIn} />
      </div>
      <p class="muted">
        Running it yourself? Open the link that <code>quorate link</code> prints. Otherwise, ask an admin for a key.
      </p>
    </main>
  );
}
