package builds

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"
)

const (
	// CacheVariable is the environment variable that holds another folder for the cache, or "off".
	CacheVariable = "OCLCC_CACHE"
	// CacheLimit bounds the bytes in the user's cache, which drops first the entries that were used longest ago.
	CacheLimit = 256 << 20

	// entrySuffix marks the cache's files, finished or not. It touches no others.
	entrySuffix = ".oclcc"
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
	f, err := os.OpenFile(c.path(k), os.O_RDONLY|plainFile, 0)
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
	size := int64(len(sealed))
	longestTally := 2 * blocksOf(c.limit)
	if size > c.limit/2 || !mayWrite(max(size, longestTally)) {
		return errors.New("the entry is too large for the cache")
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	f, err := os.CreateTemp(c.Dir, "new-*"+entrySuffix)
	if err != nil {
		return err
	}
	if err = f.Truncate(size); err == nil {
		err = c.makeRoom(size)
	}
	if err == nil {
		_, err = f.Write(sealed)
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(f.Name(), c.path(k))
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}
