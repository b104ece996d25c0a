package builds

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Listing a full cache takes longer than a small build, so a tally keeps count: a file with a byte for each block in
// use. Processes only append to it or remove it, which needs no lock. It may count an entry twice, but misses none.
const (
	tallyName = "tally"
	blockSize = 4096
)

func blocksOf(size int64) int64 { return (size + blockSize - 1) / blockSize }

// makeRoom counts a new file, which must already have its size, and trims the cache if that is then over its limit.
func (c Cache) makeRoom(size int64) error {
	if total, err := c.tally(blocksOf(size), 0); err == nil && total*blockSize <= c.limit {
		return nil
	}
	left, err := c.trim(blocksOf(c.limit - c.limit/8)) // so that the next entries need no listing
	if err == nil {
		_, err = c.tally(left, os.O_CREATE)
	}
	return err
}

// tally adds blocks to the count, and returns it.
func (c Cache) tally(blocks int64, flag int) (int64, error) {
	f, err := os.OpenFile(filepath.Join(c.Dir, tallyName), os.O_WRONLY|os.O_APPEND|plainFile|flag, 0o600)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	if _, err := f.Write(make([]byte, blocks)); err != nil {
		return 0, errors.Join(err, os.Remove(f.Name()))
	}
	info, err := f.Stat()
	if err != nil {
		return 0, err
	}
	return info.Size(), nil
}

// trim removes the tally, and then the oldest files until no more than most blocks are left. That takes in those of
// writers that were killed.
func (c Cache) trim(most int64) (left int64, _ error) {
	failure := c.remove(tallyName)
	files, err := c.list()
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, f := range files {
		left += blocksOf(f.Size())
	}
	for _, f := range files {
		if left <= most {
			break
		}
		err = errors.Join(err, c.remove(f.Name()))
		left -= blocksOf(f.Size())
	}
	return left, errors.Join(failure, err)
}

func (c Cache) remove(name string) error {
	if err := os.Remove(filepath.Join(c.Dir, name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (c Cache) list() (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), entrySuffix) {
			continue
		}
		if info, err := e.Info(); err == nil { // another process may have removed it
			files = append(files, info)
		}
	}
	return files, err
}

// Usage returns the number of entries and their size.
func (c Cache) Usage() (entries int, bytes int64, err error) {
	if c.Dir == "" {
		return 0, 0, nil
	}
	files, err := c.list()
	for _, f := range files {
		bytes += f.Size()
	}
	return len(files), bytes, err
}

// Clear removes every entry.
func (c Cache) Clear() error {
	if c.Dir == "" {
		return nil
	}
	_, err := c.trim(-1)
	return err
}
