package builds

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// CacheVariable is the environment variable that holds another folder for the cache, or "off".
	CacheVariable = "OCLCC_CACHE"
	// CacheLimit bounds the bytes in the user's cache, which drops first the entries that were used longest ago.
	CacheLimit = 256 << 20

	// entrySuffix marks the cache's files, finished or not. It touches no others.
	entrySuffix = ".oclcc"
	// stampName is an empty file, as old as the last trim.
	stampName = "trimmed"
	trimEvery = time.Minute
)

// A Cache is a folder of drivers' binaries, which many processes may share without a lock. An entry is one sealed file
// that gets its name only once it is complete.
type Cache struct {
	// Dir is empty for a cache that is off.
	Dir   string
	limit int64
}

type key [sha256.Size]byte

// UserCache returns the cache that the environment asks for. It is off for a user who has no cache folder.
func UserCache() Cache {
	root := os.Getenv(CacheVariable)
	switch root {
	case "off", "0":
		return Cache{}
	case "":
		dir, err := os.UserCacheDir()
		if err != nil {
			return Cache{}
		}
		root = filepath.Join(dir, "oclcc")
	}
	return Cache{filepath.Join(root, "builds"), CacheLimit}
}

func (c Cache) path(k key) string { return filepath.Join(c.Dir, hex.EncodeToString(k[:])+entrySuffix) }

// title puts the key under the seal, so that no entry passes for another.
func (k key) title() string { return "oclcc build 1 " + hex.EncodeToString(k[:]) + "\n" }

// get returns nil unless there is a whole entry, which only this user can have written: it is code that will run.
func (c Cache) get(k key) []byte {
	f, err := os.OpenFile(c.path(k), os.O_RDONLY|neverWait, 0)
	if err != nil {
		return nil
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || !info.Mode().IsRegular() || !isPrivate(info) || info.Size() > c.limit {
		return nil
	}
	sealed := make([]byte, info.Size())
	if _, err := io.ReadFull(f, sealed); err != nil {
		return nil
	}
	data, ok := Unseal(k.title(), sealed)
	if ok {
		_ = os.Chtimes(f.Name(), time.Time{}, time.Now()) // at worst it is dropped early
	}
	return data
}

// put does not sync: the seal finds what a crash of the system leaves.
func (c Cache) put(k key, data []byte) error {
	sealed := Seal(k.title(), data)
	if int64(len(sealed)) > c.limit {
		return errors.New("the entry is larger than the cache")
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(c.Dir, "new-*"+entrySuffix)
	if err != nil {
		return err
	}
	_, err = f.Write(sealed)
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), c.path(k))
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return c.trimIfDue()
}

// trimIfDue leaves room for what is written until the next time. Listing a full cache takes longer than a small build.
func (c Cache) trimIfDue() error {
	stamp := filepath.Join(c.Dir, stampName)
	if info, err := os.Stat(stamp); err == nil && time.Since(info.ModTime()).Abs() < trimEvery {
		return nil
	}
	return errors.Join(os.WriteFile(stamp, nil, 0o600), c.trim(c.limit-c.limit/8))
}

// trim removes the oldest files until no more than size bytes are left. That takes in those of writers that were killed.
func (c Cache) trim(size int64) error {
	files, total, err := c.list()
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	for _, f := range files {
		if total <= size {
			break
		}
		if failure := os.Remove(filepath.Join(c.Dir, f.Name())); !errors.Is(failure, fs.ErrNotExist) {
			err = errors.Join(err, failure)
		}
		total -= f.Size()
	}
	return err
}

func (c Cache) list() (files []fs.FileInfo, total int64, err error) {
	if c.Dir == "" {
		return nil, 0, nil
	}
	entries, err := os.ReadDir(c.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, 0, nil
	}
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), entrySuffix) {
			continue
		}
		if info, err := e.Info(); err == nil { // another process may have removed it
			files, total = append(files, info), total+info.Size()
		}
	}
	return files, total, err
}

// Usage returns the number of entries and their size.
func (c Cache) Usage() (entries int, bytes int64, err error) {
	files, bytes, err := c.list()
	return len(files), bytes, err
}

// Clear removes every entry.
func (c Cache) Clear() error { return c.trim(-1) }
