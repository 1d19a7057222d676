import { useLayoutEffect, useState } from "preact/hooks";
import type { Identity } from "./api/types";
import { refreshAll } from "./lib/live";
import { credential, resume, signInByLink, signOut, takeLinkedKey } from "./session/credential";
import { Me } from "./session/me";
import { takeAnswer } from "./session/provider";
import { SignIn, SignInForm } from "./session/SignIn";
import { Shell } from "./Shell";
import { Dialog, DialogHost } from "./ui/Dialog";

interface Visit {
  me?: Identity;
  error?: Error;
  /** The key has stopped working. The page stays, so that nothing typed is lost. */
  lapsed?: boolean;
}

export function App() {
  const [visit, setVisit] = useState<Visit>();

  useLayoutEffect(() => {
    const enter = (attempt: Promise<Identity | undefined>) =>
      void attempt.then(
        (me) => setVisit({ me }),
        (error: unknown) => setVisit({ error: error as Error }),
      );
    const followLink = () => {
      const key = takeLinkedKey();
      if (key !== undefined) enter(signInByLink(key));
      return key !== undefined;
    };
    if (!followLink()) enter(takeAnswer() ?? resume());
    addEventListener("hashchange", followLink);
    credential.addEventListener("rejected", () => setVisit((now) => (now?.me ? { ...now, lapsed: true } : now)));
  }, []);

  const onSignIn = (me: Identity) => {
    setVisit({ me });
    refreshAll();
  };
  const leave = () => {
    if (visit?.me) signOut(visit.me).catch((error: unknown) => setVisit({ error: error as Error }));
    setVisit({});
  };

  if (!visit) return null;
  if (!visit.me) return <SignIn onSignIn={onSignIn} error={visit.error} />;
  return (
    <Me.Provider value={visit.me}>
      <DialogHost>
        <Shell onSignOut={leave} />
      </DialogHost>
      {visit.lapsed && (
        <Dialog title="Sign in again" onClose={leave}>
          <p class="muted">Your key or sign-in has ended. What you have typed is still on the page.</p>
          <SignInForm onSignIn={onSignIn} keepPage />
        </Dialog>
      )}
    </Me.Provider>
  );
}
