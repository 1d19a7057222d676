import { api, ApiError, ok, serviceURL } from "../api/client";
import type { Identity } from "../api/types";
import { resume, signIn } from "./credential";

/** A sign-in that this tab started. Only its verifier can finish it, so no link can sign the tab in as someone else. */
interface Started {
  state: string;
  verifier: string;
  /** The page to come back to. */
  hash: string;
}

const slot = `quorate-sign-in ${serviceURL}`;

export const isOffered = async () => (await ok(api.GET("/sign-in"))).offered;

async function start() {
  const { url, state, verifier } = await ok(api.POST("/sign-in/start", { body: {} }));
  if (!/^https?:/.test(url)) throw new ApiError("The provider's address is not that of a web page. Ask an admin.");
  return { url, started: { state, verifier, hash: location.hash } };
}

async function finish({ state, verifier }: Started, answer: URLSearchParams): Promise<Identity> {
  const code = answer.get("code");
  if (!code) throw new ApiError(`The provider did not sign you in: it answered "${answer.get("error") ?? ""}".`);
  const { key } = await ok(api.POST("/sign-in/finish", { body: { code, state, verifier } }));
  return signIn(key, true);
}

/** Takes this tab to the provider. */
export async function leaveForProvider() {
  const { url, started } = await start();
  sessionStorage.setItem(slot, JSON.stringify(started));
  location.assign(url);
}

/** Opens the provider in another tab, so that this one keeps what has been typed. Gives what to wait on. */
export async function openProvider(): Promise<{ signedIn: Promise<Identity> }> {
  const { url, started } = await start();
  const tabs = new BroadcastChannel(slot);
  const answered = new Promise<URLSearchParams>((resolve) => {
    tabs.onmessage = ({ data }: MessageEvent<string>) => {
      const answer = new URLSearchParams(data);
      if (answer.get("state") !== started.state) return;
      tabs.postMessage("taken");
      tabs.close();
      resolve(answer);
    };
  });
  open(url, "_blank", "noreferrer");
  return { signedIn: answered.then((answer) => finish(started, answer)) };
}

/** Finishes a sign-in if the provider has just sent the browser back, and takes its code out of the address bar. */
export function takeAnswer(): Promise<Identity> | undefined {
  const query = /^#sign-in\?(.*)/.exec(location.hash)?.[1];
  if (query === undefined) return undefined;
  const answer = new URLSearchParams(query);
  const started = JSON.parse(sessionStorage.getItem(slot) ?? "null") as Started | null;
  sessionStorage.removeItem(slot);
  history.replaceState(null, "", started?.hash.startsWith("#/") ? started.hash : "#/");
  if (started?.state === answer.get("state")) return finish(started, answer);

  const tabs = new BroadcastChannel(slot);
  tabs.onmessage = ({ data }) => data === "taken" && close();
  tabs.postMessage(query);
  // The back button leads here too, and must not cost anyone the sign-in that they have.
  return resume().then(
    (me) => me ?? Promise.reject(new ApiError("That sign-in was not started in this tab. Start again.")),
  );
}
