import { about, api, ApiError, ok } from "../api/client";

/** A workflow may name a group before it exists. */
export async function membersOf(id: string): Promise<string[] | undefined> {
  try {
    return (await ok(api.GET("/groups/{id}", { params: about(id) }))).group.members;
  } catch (error) {
    if (error instanceof ApiError && error.code === "not_found") return undefined;
    throw error;
  }
}

/** Starts from the members as they are now, so that it undoes nothing that was done while a form was open. */
export async function changeMembers(id: string, added: string[], removed: string[] = []) {
  const members = new Set([...((await membersOf(id)) ?? []), ...added]);
  for (const member of removed) members.delete(member);
  await ok(api.PUT("/groups/{id}", { params: about(id), body: { members: [...members] } }));
}
