import createClient from "openapi-fetch";
import type { paths } from "./schema";
import type { Problem, Refusal } from "./types";

const prefix = "/api/v1/office";

export const readPatienceMs = 10_000;

/** A change is given longer than a read, which is cheap to ask for again. */
const patienceMs = ({ method }: Request) => (method === "GET" ? readPatienceMs : 30_000);

type Routes = { [P in keyof paths as P extends `${typeof prefix}${infer Route}` ? Route : never]: paths[P] };

/** Where Quorate is served, with any stage prefix and no final slash. */
export const serviceURL = location.origin + location.pathname.replace(/\/+$/, "");

export const api = createClient<Routes>({
  baseUrl: serviceURL + prefix,
  fetch: (request) =>
    fetch(request, { signal: AbortSignal.any([request.signal, AbortSignal.timeout(patienceMs(request))]) }),
});

export const bearer = (key: string) => ({ Authorization: `Bearer ${key}` });

/** The parameters of a route about one task, agent, key or workflow. */
export const about = (id: string) => ({ path: { id } });

export class ApiError extends Error {
  readonly code?: Refusal["code"];
  readonly problems: Problem[];

  constructor(message: string, code?: Refusal["code"], problems: Problem[] = []) {
    super(message);
    this.code = code;
    this.problems = problems;
  }
}

/** Whether a change that failed in this way may have been made all the same. */
export const isInDoubt = (error: unknown) =>
  error instanceof ApiError && [undefined, "unavailable", "internal"].includes(error.code);

/** Gives a request's answer, or throws an ApiError that is fit to show. */
export async function ok<T>(request: Promise<{ data?: T; error?: Partial<Refusal>; response: Response }>): Promise<T> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError("Quorate did not answer. Check that it is running, and your connection.");
  });
  if (response.ok) return data as T;
  // A gateway's own refusal has no message of ours.
  throw new ApiError(
    error?.error ?? `The request failed with status ${response.status}.`,
    error?.code,
    error?.problems,
  );
}
