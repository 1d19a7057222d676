package dynamoproxy

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
)

// A moto iterator that is older than a cancelled transaction shows its undone writes, and nothing later.
// So the iterators that the proxy hands out are positions, and each read gets a new iterator from moto.
type position struct {
	StreamArn         string
	ShardID           string `json:"ShardId"`
	ShardIteratorType string
	SequenceNumber    string `json:",omitempty"`
}

type (
	iterator struct{ ShardIterator string }
	object   = map[string]any
)

// send makes one call to moto.
type send func(Call) Answer

func getShardIterator(call Call, moto send) Answer {
	if refusal := moto(call); refusal.Status != http.StatusOK {
		return refusal
	}
	return answer(http.StatusOK, iterator{string(call.Body)})
}

func getRecords(call Call, moto send) Answer {
	var held iterator
	mustDecode(call.Body, &held)
	var at position
	mustDecode([]byte(held.ShardIterator), &at)

	got := moto(Call{"GetShardIterator", []byte(held.ShardIterator)})
	if got.Status == http.StatusOK {
		got = moto(Call{"GetRecords", got.Body}) // The one answer is the other's request.
	}
	if got.Status != http.StatusOK {
		return got
	}
	var page struct{ Records []object }
	mustDecode(got.Body, &page)
	for _, record := range page.Records {
		change := record["dynamodb"].(object)
		at.ShardIteratorType, at.SequenceNumber = "AFTER_SEQUENCE_NUMBER", change["SequenceNumber"].(string)
		image, _ := change["NewImage"].(object)
		undoSecondEncoding(image)
	}
	return answer(http.StatusOK, object{"Records": page.Records, "NextShardIterator": string(mustEncode(at))})
}

// undoSecondEncoding mends binary attributes, which moto encodes twice in a stream.
func undoSecondEncoding(image object) {
	for _, attribute := range image {
		if twice, isBinary := attribute.(object)["B"].(string); isBinary {
			once, err := base64.StdEncoding.DecodeString(twice)
			if err != nil {
				panic(err)
			}
			attribute.(object)["B"] = string(once)
		}
	}
}

func mustDecode(data []byte, into any) {
	if err := json.Unmarshal(data, into); err != nil {
		panic(err)
	}
}

func mustEncode(value any) []byte {
	encoded, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return encoded
}
