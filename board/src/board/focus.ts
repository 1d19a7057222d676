import { useLayoutEffect, useRef } from "preact/hooks";

export const cardID = (taskID: string) => `card-${encodeURIComponent(taskID)}`;

let opened: string | undefined;

/** Notes the card by which the person leaves a list. */
export function leaveBy(taskID: string) {
  opened = cardID(taskID);
}

/** Keeps the keyboard on a card when a refresh moves it, and goes back to the card that was last opened. */
export function useCardFocus() {
  const focused = document.activeElement?.id;
  const returning = useRef(opened);
  useLayoutEffect(() => {
    if (returning.current && document.querySelector(".card")) {
      document.getElementById(returning.current)?.focus();
      returning.current = opened = undefined;
    } else if (focused && document.activeElement === document.body) {
      document.getElementById(focused)?.focus();
    }
  });
}
