package store

import (
	"bytes"
	"compress/flate"
	"io"

	"github.com/klauspost/compress/s2"

	"quorate/internal/storage/table"
)

// denseMark starts a block that has been deflated too. A Snappy block starts with its length, which is never 0.
const denseMark = 0

// compress is quick, except for a body that may not fit an item: a task at its limits can name 400 KB of distinct ids.
// Then the slower search of S2, an extension of Snappy, finds the ids that repeat far apart, and Huffman coding shrinks the ids themselves.
func compress(body []byte) []byte {
	if block := s2.EncodeSnappy(nil, body); len(block) < table.MaxItemBytes*3/4 {
		return block
	}
	dense := bytes.NewBuffer([]byte{denseMark})
	// None of these can fail: the level is valid, and a buffer takes every write.
	deflater, _ := flate.NewWriter(dense, flate.HuffmanOnly)
	_, _ = deflater.Write(s2.EncodeBetter(nil, body)) //nolint:staticcheck // With Snappy's encoders the largest head does not fit.
	_ = deflater.Close()
	return dense.Bytes()
}

func decompress(block []byte) (body []byte, err error) {
	if dense, marked := bytes.CutPrefix(block, []byte{denseMark}); marked {
		if block, err = io.ReadAll(flate.NewReader(bytes.NewReader(dense))); err != nil {
			return nil, err
		}
	}
	return s2.Decode(nil, block)
}

// holdsAtMost reports whether a block is known to decompress to no more than n bytes. A deflated one does not say.
func holdsAtMost(block []byte, n int) bool {
	size, err := s2.DecodedLen(block)
	return err == nil && block[0] != denseMark && size <= n
}
