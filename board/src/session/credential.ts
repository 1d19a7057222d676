import { api, ApiError, bearer, ok, serviceURL } from "../api/client";
import type { Identity } from "../api/types";
import { forgetDrafts } from "./drafts";

// Stages of one gateway share an origin, and so its storage.
const slot = `quorate-key ${serviceURL}`;

// Held here as well as stored, so that a sign-in in another tab cannot change whose verdict this one sends.
let current = sessionStorage.getItem(slot) ?? localStorage.getItem(slot);

/** Fires "rejected" when the server stops accepting the key in use, and "signout" when another tab signs out. */
export const credential = new EventTarget();

const tabs = new BroadcastChannel(slot);
tabs.onmessage = () => credential.dispatchEvent(new Event("signout"));

export const signOutOtherTabs = () => tabs.postMessage("signout");

api.use({
  onRequest({ request }) {
    if (current && !request.headers.has("Authorization")) request.headers.set("Authorization", `Bearer ${current}`);
  },
  onResponse({ request, response }) {
    if (current && response.status === 401 && request.headers.get("Authorization") === `Bearer ${current}`) {
      credential.dispatchEvent(new Event("rejected"));
    }
  },
});

/** Refuses what a request's header could not carry. */
export function checkKey(key: string): string {
  if (!/^[!-~]+$/.test(key)) throw new ApiError("That is not a key. Paste the whole key, and nothing else.");
  return key;
}

async function identify(key: string): Promise<Identity> {
  const me = await ok(api.GET("/me", { headers: bearer(checkKey(key)) }));
  if (me.role === "agent") throw new ApiError("That credential is an agent's. Use a viewer, user or admin key.");
  return me;
}

export async function signIn(key: string, remember: boolean): Promise<Identity> {
  const me = await identify(key);
  forget();
  (remember ? localStorage : sessionStorage).setItem(slot, key);
  current = key;
  return me;
}

/** Forgets the key and all drafts, and ends the key if it is a sign-in's. */
export async function signOut(me?: Identity): Promise<void> {
  const key = current;
  forget();
  forgetDrafts();
  if (!key || !me?.sign_in) return;
  await ok(api.POST("/sign-out", { headers: bearer(key) })).catch((error: unknown) => {
    if ((error as ApiError).code === "unauthenticated") return;
    throw new ApiError("This browser has forgotten your sign-in, but Quorate could not end it. It expires by itself.");
  });
}

export function forget() {
  current = null;
  sessionStorage.removeItem(slot);
  localStorage.removeItem(slot);
}

export const resume = async () => (current ? identify(current) : undefined);

/** Anyone can send a link, so one does not replace a person's own sign-in unasked, and a bad one does not end it. */
export async function signInByLink(key: string): Promise<{ me?: Identity; error?: Error }> {
  const me = await resume().catch(() => undefined);
  try {
    if (me?.sign_in) {
      const { subject } = await identify(key);
      if (subject !== me.subject && !confirm(`This link signs you in as ${subject}, in place of ${me.subject}.`))
        return { me };
    }
    return { me: await signIn(key, true) };
  } catch (error) {
    return { me, error: error as Error };
  }
}

/** Takes the secret out of a sign-in link, and so out of the address bar and the tab's history. */
export function takeLinkedKey(): string | undefined {
  const key = /^#key=(.*)/.exec(location.hash)?.[1];
  if (key !== undefined) history.replaceState(null, "", "#/");
  return key;
}
