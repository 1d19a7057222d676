import { about, api, ApiError, ok } from "../api/client";
import type { NewTask } from "../api/types";
import { useDraft } from "../session/drafts";

// randomUUID is missing from a page that is served without HTTPS.
const newID = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Creates tasks. Until `seen` is called, sending the same text again gives the same task. */
export function useCreation() {
  const lastTry = useDraft("creation");
  const create = async (task: NewTask): Promise<string> => {
    const text = JSON.stringify([task.workflow_id, task.title, task.description]);
    const earlier = JSON.parse(lastTry.read() || "null") as { id: string; text: string } | null;
    const id = earlier?.text === text ? earlier.id : newID();
    lastTry.write(JSON.stringify({ id, text }));
    await ok(api.POST("/tasks", { body: { ...task, id } })).catch(async (refusal: unknown) => {
      if (!(refusal instanceof ApiError && refusal.code === "conflict")) throw refusal;
      const { response } = await api.GET("/tasks/{id}", { params: about(id) });
      if (!response.ok) throw refusal;
    });
    return id;
  };
  return { create, seen: () => lastTry.write("") };
}
