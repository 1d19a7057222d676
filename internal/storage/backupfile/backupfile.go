// Package backupfile reads and writes backups. One is a gzip stream of CBOR values: a header, then items of the table, whatever their kind.
// Gzip's checksum and length, which come last, are what show a file to be damaged or cut short.
package backupfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/gzip"

	"quorate/internal/storage/store"
	"quorate/internal/storage/table"
)

const (
	magic          = "quorate backup\n"
	bufferBytes    = 64 << 10
	maxHeaderBytes = 4 << 10
)

// Header describes a backup.
type Header struct {
	// ID tells one backup from another.
	ID string
	// Format is the stored format of the program that wrote it. No item's is newer.
	Format int
	// Snapshot means that the items are those of one instant, lists included.
	Snapshot bool
}

// Items visits items until visit fails.
type Items func(visit func(table.Item) error) error

// Write writes a backup that only its owner can read. It appears whole or not at all, and replaces nothing but another backup.
func Write(path string, snapshot bool, items Items) (err error) {
	if old, err := open(path); err == nil {
		old.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w, so it is not replaced; choose another name", err)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".draft-*")
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	err = encode(draft, Header{ID: rand.Text(), Format: store.Format, Snapshot: snapshot}, items)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(draft.Name()))
	}
	return nil
}

func encode(file io.Writer, header Header, items Items) error {
	buffer := bufio.NewWriterSize(file, bufferBytes)
	zipper, _ := gzip.NewWriterLevel(buffer, gzip.BestSpeed) // It fails only for a level that there is not.
	encoder := cbor.NewEncoder(zipper)
	if _, err := io.WriteString(zipper, magic); err != nil {
		return err
	}
	if err := encoder.Encode(header); err != nil {
		return err
	}
	err := items(func(item table.Item) error {
		if err := store.CheckFormat(item); err != nil {
			return err
		}
		return encoder.Encode(&item)
	})
	if err != nil {
		return err
	}
	return errors.Join(zipper.Close(), buffer.Flush())
}

// File is an open backup.
type File struct {
	Header
	file *os.File
	// values is what follows the magic line.
	values io.Reader
}

// Open reads a backup to its end, and refuses one that is not whole or that this program cannot read.
func Open(path string) (*File, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	if err := f.check(); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

func open(path string) (*File, error) {
	// Opening a pipe would wait for a writer, and a backup is read twice.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file}
	if f.rewind() != nil {
		f.Close()
		return nil, fmt.Errorf("%s is not a Quorate backup, or its start is damaged", path)
	}
	return f, nil
}

func (f *File) rewind() (err error) {
	if _, err := f.file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if f.values, err = gzip.NewReader(bufio.NewReaderSize(f.file, bufferBytes)); err != nil {
		return err
	}
	start := make([]byte, len(magic))
	if _, err := io.ReadFull(f.values, start); err != nil || string(start) != magic {
		return errors.New("no magic line")
	}
	return nil
}

func (f *File) check() error {
	err := cbor.NewDecoder(io.LimitReader(f.values, maxHeaderBytes)).Decode(&f.Header)
	if err == nil {
		_, err = io.Copy(io.Discard, f.values)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged or cut short (%w); use another copy", f.file.Name(), err)
	}
	return store.CheckFormat(table.Item{Format: f.Format})
}

// Items visits the items in the order in which they were written.
func (f *File) Items(visit func(table.Item) error) error {
	if err := f.rewind(); err != nil {
		return err
	}
	decoder := cbor.NewDecoder(bufio.NewReaderSize(f.values, bufferBytes))
	if err := decoder.Skip(); err != nil {
		return err
	}
	for {
		var item table.Item
		if err := decoder.Decode(&item); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("read %s: %w", f.file.Name(), err)
		}
		if err := visit(item); err != nil {
			return err
		}
	}
}

// Close closes the file.
func (f *File) Close() { _ = f.file.Close() } // It was only read.
