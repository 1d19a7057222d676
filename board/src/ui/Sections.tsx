import type { ComponentType } from "preact";
import { useTitle } from "../lib/route";

export interface Section {
  id: string;
  label: string;
  View: ComponentType;
  /** Whether the reader's role may see it. All may, if left out. */
  offered?: boolean;
}

interface Props {
  title: string;
  sections: [Section, ...Section[]];
  chosen: string;
  link: (id: string) => string;
}

/** A page with a tab for each section. It shows the first, if the one chosen is not on offer. */
export function Sections({ title, sections, chosen, link }: Props) {
  const tabs = sections.filter(({ offered = true }) => offered);
  const current = tabs.find(({ id }) => id === chosen) ?? sections[0];
  useTitle(current.label);
  return (
    <div class="page narrow">
      <h1>{title}</h1>
      {tabs.length > 1 && (
        <nav class="tabs wrapping" aria-label={title}>
          {tabs.map((tab) => (
            <a key={tab.id} href={link(tab.id)} aria-current={tab === current}>
              {tab.label}
            </a>
          ))}
        </nav>
      )}
      <current.View />
    </div>
  );
}
