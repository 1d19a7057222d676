const boxesOf = (form: HTMLFormElement) => [
  ...form.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("input[name]:not([type]), textarea[name]"),
];

/** What has been typed in a form's text boxes, or "" if nothing has. A key is in no such box. */
export function typedIn(form: HTMLFormElement): string {
  const edited = boxesOf(form).filter((box) => box.value !== box.defaultValue);
  return edited.length > 0 ? JSON.stringify(Object.fromEntries(edited.map((box) => [box.name, box.value]))) : "";
}

/** Puts back what `typedIn` gave. */
export function retype(form: HTMLFormElement, typed: string) {
  const values = JSON.parse(typed || "{}") as Partial<Record<string, string>>;
  for (const box of boxesOf(form)) box.value = values[box.name] ?? box.value;
}
