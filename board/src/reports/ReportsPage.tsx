import { links } from "../lib/route";
import { useMe } from "../session/me";
import { Sections } from "../ui/Sections";
import { AuditLog } from "./AuditLog";
import { Overview } from "./Overview";

export function ReportsPage({ section }: { section: string }) {
  const { role } = useMe();
  return (
    <Sections
      title="Reports"
      chosen={section}
      link={links.reports}
      sections={[
        { id: "overview", label: "Overview", View: Overview },
        { id: "audit", label: "Audit log", View: AuditLog, offered: role === "admin" || role === "viewer" },
      ]}
    />
  );
}
