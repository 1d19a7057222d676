import { links } from "../lib/route";
import { useMe } from "../session/me";
import { Sections } from "../ui/Sections";
import { Agents } from "./Agents";
import { Connect } from "./Connect";
import { Groups } from "./Groups";
import { Keys } from "./Keys";
import { People } from "./People";
import { Receivers } from "./Receivers";
import { Workflows } from "./Workflows";

export function SettingsPage({ section }: { section: string }) {
  const { isAdmin } = useMe();
  return (
    <Sections
      title="Settings"
      chosen={section}
      link={links.settings}
      sections={[
        { id: "agents", label: "Agents", View: Agents },
        { id: "people", label: "People", View: People },
        { id: "groups", label: "Groups", View: Groups },
        { id: "keys", label: "Keys", View: Keys, offered: isAdmin },
        { id: "workflows", label: "Workflows", View: Workflows },
        { id: "receivers", label: "Receivers", View: Receivers, offered: isAdmin },
        { id: "connect", label: "Connect", View: Connect },
      ]}
    />
  );
}
