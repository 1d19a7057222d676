package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"quorate/internal/audit"
	"quorate/internal/base/limits"
	"quorate/internal/followup"
	"quorate/internal/policy"
	"quorate/internal/storage/table"
	"quorate/internal/task"
)

// Every table key of the store is made here. No id contains "#", so no two things share a key.

// These start the partitions that a scan must tell apart.
const (
	taskPartitions = "task#"
	listPartitions = "list#"
	lanePartitions = "lane#"
)

func taskKey(taskID, sort string) table.Key {
	return table.Key{Partition: taskPartitions + taskID, Sort: sort}
}

func headKey(taskID string) table.Key            { return taskKey(taskID, "head") }
func format1ListingsKey(taskID string) table.Key { return taskKey(taskID, "lists") }

// historyPrefix starts the key of everything that belongs to one life of a task id.
func historyPrefix(taskID string, firstVersion int64) table.Key {
	return taskKey(taskID, strconv.FormatInt(firstVersion, 10)+"#")
}

func historyKey(head *task.Head, rest string) table.Key {
	return under(historyPrefix(head.ID, head.FirstVersion), rest)
}

func journalPrefix(head *task.Head) table.Key  { return historyKey(head, "journal#") }
func sessionsPrefix(head *task.Head) table.Key { return historyKey(head, "session#") }

func entryKey(head *task.Head, version int64) table.Key {
	return under(journalPrefix(head), ordinal(version))
}

func roundName(number int) string { return "round#" + strconv.Itoa(number) }

func supersededPrefix(head *task.Head, round int) table.Key {
	return historyKey(head, "superseded#"+strconv.Itoa(round)+"#")
}

func textName(kind string, version int64) string { return kind + "#" + strconv.FormatInt(version, 10) }

func leaseKey(head *task.Head, runID string, attempt int) table.Key {
	return historyKey(head, "lease#"+runID+"#"+strconv.Itoa(attempt))
}

func laneKey(lane task.Lane, sort string) table.Key {
	return table.Key{Partition: lanePartitions + lane.WorkflowID + "#" + lane.StepID, Sort: sort}
}

func queuePrefix(lane task.Lane) table.Key { return laneKey(lane, "queue#") }
func slotsPrefix(lane task.Lane) table.Key { return laneKey(lane, "slot#") }

func placeKey(head *task.Head) table.Key {
	if head.Queued() {
		return under(queuePrefix(head.Place.Lane), ordinal(int64(head.Place.Since))+head.ID)
	}
	return under(slotsPrefix(head.Place.Lane), head.Place.Slot)
}

func listPrefix(list task.List, shard int) table.Key {
	key := table.Key{Partition: listPartitions + string(list.Kind) + "#" + list.Owner + "#" + strconv.Itoa(shard)}
	if list.Section != "" {
		key.Sort = sectionCode(list.Section)
	}
	return key
}

// shardsOf returns where a task's entries belong: in one shard, or while their number is being changed, in up to two.
func shardsOf(taskID string, shards followup.Shards) []int {
	hash := crc32.ChecksumIEEE([]byte(taskID))
	return slices.Compact([]int{int(hash % uint32(shards.Count)), int(hash % uint32(cmp.Or(shards.Next, shards.Count)))})
}

// shardIn reads the shard in the key of a list's entry.
func shardIn(entry table.Key) int {
	shard, _ := strconv.Atoi(entry.Partition[strings.LastIndexByte(entry.Partition, '#')+1:]) // A key with no number matches no listing.
	return shard
}

func listingKey(taskID string, listing task.Listing, shard int) table.Key {
	return under(listPrefix(listing.List, shard), "#"+ordinal(int64(listing.Rank))+"#"+taskID+"#"+listing.RunID)
}

const sectionCodeLength = 16

// sectionCode stands in for a section's name, which with a task's id could overflow a sort key.
func sectionCode(section string) string {
	sum := sha256.Sum256([]byte(section))
	return hex.EncodeToString(sum[:sectionCodeLength/2])
}

var (
	workflowsPrefix = table.Key{Partition: "workflows"}
	agentsPrefix    = table.Key{Partition: "agents"}
	peoplePrefix    = table.Key{Partition: "people"}
	rechecksPrefix  = table.Key{Partition: "rechecks"}
	formatKey       = table.Key{Partition: "format", Sort: "format"}
	shardsKey       = table.Key{Partition: "shards", Sort: "lists"}
	canaryKey       = table.Key{Partition: "canary", Sort: "canary"}
	windowKey       = table.Key{Partition: "changes", Sort: "window"}
	groupIndexKey   = table.Key{Partition: "groups", Sort: "index"}
	keysPrefix      = table.Key{Partition: "keys"}
	keyUsesPrefix   = table.Key{Partition: "key-uses"}
)

func workflowKey(id string, version int) table.Key {
	return table.Key{Partition: "workflow#" + id, Sort: ordinal(int64(version))}
}

// auditEndShards spreads the tasks' ends, of which there is one a review cycle. It is part of the stored format,
// and no setting, since an end outlives its task and so cannot be written again elsewhere.
const auditEndShards = 8

func auditPartitions(parts audit.Parts) (partitions []table.Key) {
	for shard := range auditEndShards {
		if parts.Ends {
			partitions = append(partitions, table.Key{Partition: "audit#ends#" + strconv.Itoa(shard)})
		}
	}
	if parts.Others {
		partitions = append(partitions, table.Key{Partition: "audit#changes"})
	}
	return partitions
}

// auditKey puts a task's end after the override that brought it.
func auditKey(entry *audit.Entry) table.Key {
	isEnd := entry.Action == audit.TaskEnded
	partitions := auditPartitions(audit.Parts{Ends: isEnd, Others: !isEnd})
	return under(partitions[crc32.ChecksumIEEE([]byte(entry.TaskID))%uint32(len(partitions))], ordinal(int64(entry.At))+entry.ID+"#"+strconv.FormatBool(isEnd))
}

func sourceKey(id string) table.Key { return table.Key{Partition: "source#" + id, Sort: "source"} }

// maxFoldedBytes keeps a sort key within its limit, since folding can lengthen an id.
const maxFoldedBytes = 900

func personKey(id string) table.Key {
	return under(peoplePrefix, limits.Shorten(limits.Fold(id), maxFoldedBytes))
}

func groupKey(id string) table.Key { return table.Key{Partition: "group#" + id, Sort: "group"} }

func recheckKey(list task.List) table.Key {
	return under(rechecksPrefix, string(list.Kind)+"#"+list.Owner)
}

func castPrefix(role policy.Role) table.Key { return table.Key{Partition: "cast#" + string(role)} }

// credentialKey gives each key a partition of its own, since every request with a key reads it.
func credentialKey(id string) table.Key { return table.Key{Partition: "key#" + id, Sort: "key"} }

func under(prefix table.Key, rest string) table.Key {
	prefix.Sort += rest
	return prefix
}

const ordinalLength = 16

// ordinal spells a number so that text order is numeric order.
func ordinal(n int64) string {
	return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, uint64(n)))
}
