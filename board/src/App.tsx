import { useLayoutEffect, useState } from "preact/hooks";
import type { Identity } from "./api/types";
import { refreshAll } from "./lib/live";
import {
  credential,
  forget,
  resume,
  signInByLink,
  signOut,
  signOutOtherTabs,
  takeLinkedKey,
} from "./session/credential";
import { Me } from "./session/me";
import { takeAnswer } from "./session/provider";
import { SignIn, SignInForm } from "./session/SignIn";
import { Shell } from "./Shell";
import { Dialog, DialogHost } from "./ui/Dialog";
import { Failure } from "./ui/Notice";

interface Visit {
  me?: Identity;
  error?: Error;
  /** The key has stopped working. The page stays, so that nothing typed is lost. */
  lapsed?: boolean;
}

export function App() {
  const [visit, setVisit] = useState<Visit>();

  useLayoutEffect(() => {
    const followLink = () => {
      const key = takeLinkedKey();
      if (key !== undefined) void signInByLink(key).then(setVisit);
      return key !== undefined;
    };
    if (!followLink()) {
      (takeAnswer() ?? resume()).then(
        (me) => setVisit({ me }),
        (error: unknown) => setVisit({ error: error as Error }),
      );
    }
    addEventListener("hashchange", followLink);
    credential.addEventListener("rejected", () => setVisit((now) => (now?.me ? { ...now, lapsed: true } : now)));
  }, []);

  const onSignIn = (me: Identity) => {
    setVisit({ me });
    refreshAll();
  };
  const leave = () => {
    signOut(visit?.me).catch((error: unknown) => setVisit({ error: error as Error }));
    setVisit({});
  };
  useLayoutEffect(() => {
    credential.addEventListener("signout", leave);
    return () => credential.removeEventListener("signout", leave);
  });
  const leaveEverywhere = () => {
    signOutOtherTabs();
    leave();
  };
  // The person has not asked to sign out, so their drafts stay.
  const dropLapsedKey = () => {
    forget();
    setVisit({});
  };

  if (!visit) return null;
  if (!visit.me) return <SignIn onSignIn={onSignIn} error={visit.error} />;
  return (
    <Me.Provider value={visit.me}>
      {/* Nothing that one person has open or has typed passes to the next. */}
      <DialogHost key={visit.me.subject}>
        <Shell onSignOut={leaveEverywhere} />
      </DialogHost>
      {visit.error && !visit.lapsed && (
        <Dialog title="That link did not work" onClose={() => setVisit({ me: visit.me })}>
          <Failure error={visit.error} />
          <p>You are still signed in as {visit.me.subject}.</p>
          <form method="dialog" class="buttons">
            <button>Close</button>
          </form>
        </Dialog>
      )}
      {visit.lapsed && (
        <Dialog title="Sign in again" onClose={dropLapsedKey}>
          <p class="muted">Your key or sign-in has ended. What you have typed is still on the page.</p>
          <SignInForm onSignIn={onSignIn} keepPage />
        </Dialog>
      )}
    </Me.Provider>
  );
}
