/** A picture of the count that stands beside it in words. */
export function Meter({ of }: { of: { received_count: number; required_count: number } }) {
  return <progress aria-hidden value={of.received_count} max={Math.max(of.required_count, 1)} />;
}
