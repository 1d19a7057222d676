//go:build integration

package dynamofeed_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quorate/test/testenv/dynamoproxy"
)

type object = map[string]any

// gap in a shard's records is a read that returns nothing, though more follows.
const gap = 0

type scriptedShard struct {
	id, parent string
	// records are sequence numbers, which are also their items' versions. A read returns one.
	records []int
	closed  bool
}

// script answers the Streams calls as AWS documents them, since moto has one shard that never closes, expires or trims.
type script struct {
	mu     sync.Mutex
	shards []scriptedShard
	// expireAt is a record whose first read finds its iterator expired.
	expireAt int
	disabled bool
}

func (s *script) hook(call dynamoproxy.Call) dynamoproxy.Fault {
	s.mu.Lock()
	defer s.mu.Unlock()
	var request struct{ ExclusiveStartShardID, ShardID, SequenceNumber, ShardIterator string }
	if err := json.Unmarshal(call.Body, &request); err != nil {
		return dynamoproxy.Refuse(http.StatusBadRequest, "SerializationException")
	}
	switch call.Operation {
	case "DescribeStream":
		return s.describe(s.index(request.ExclusiveStartShardID) + 1)
	case "GetShardIterator":
		return s.seek(request.ShardID, request.SequenceNumber)
	case "GetRecords":
		return s.read(request.ShardIterator)
	}
	return nil
}

func (s *script) index(id string) int {
	return slices.IndexFunc(s.shards, func(shard scriptedShard) bool { return shard.id == id })
}

// describe lists one shard a page.
func (s *script) describe(i int) dynamoproxy.Fault {
	shard := s.shards[i]
	description := object{"Shards": []object{{"ShardId": shard.id, "ParentShardId": shard.parent}}}
	if s.disabled {
		description["StreamStatus"] = "DISABLED"
	}
	if i+1 < len(s.shards) {
		description["LastEvaluatedShardId"] = shard.id
	}
	return dynamoproxy.Succeed(object{"StreamDescription": description})
}

func (s *script) seek(id, after string) dynamoproxy.Fault {
	offset := 0
	if sequence, err := strconv.Atoi(after); err == nil {
		if offset = slices.Index(s.shards[s.index(id)].records, sequence) + 1; offset == 0 {
			return dynamoproxy.Refuse(http.StatusBadRequest, "TrimmedDataAccessException")
		}
	}
	return dynamoproxy.Succeed(object{"ShardIterator": fmt.Sprint(id, "@", offset)})
}

func (s *script) read(iterator string) dynamoproxy.Fault {
	id, at, _ := strings.Cut(iterator, "@")
	offset, _ := strconv.Atoi(at)
	shard, answer := s.shards[s.index(id)], object{}
	if offset < len(shard.records) {
		switch sequence := shard.records[offset]; sequence {
		case gap:
		case s.expireAt:
			s.expireAt = gap
			return dynamoproxy.Refuse(http.StatusBadRequest, "ExpiredIteratorException")
		default:
			number := strconv.Itoa(sequence)
			image := object{"pk": object{"S": "task"}, "sk": object{"S": "head"}, "version": object{"N": number}, "signal": object{"S": "task"}}
			answer["Records"] = []object{{"dynamodb": object{"SequenceNumber": number, "NewImage": image}}}
		}
		offset++
	}
	if offset < len(shard.records) || !shard.closed {
		answer["NextShardIterator"] = fmt.Sprint(id, "@", offset)
	}
	return dynamoproxy.Succeed(answer)
}
