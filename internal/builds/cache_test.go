package builds

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contents(i byte, size int) []byte { return bytes.Repeat([]byte{i}, size) }

func TestTheOldestEntriesGoFirst(t *testing.T) {
	c := Cache{t.TempDir(), 24 * blockSize}
	other := filepath.Join(c.Dir, "notes.txt")
	check(t, os.WriteFile(other, contents(0, 100_000), 0o600))
	for i := range byte(8) {
		check(t, c.put(key{i}, contents(i, 9_000)))
		check(t, os.Chtimes(c.path(key{i}), time.Time{}, time.Now().Add(time.Duration(int(i)-100)*time.Hour)))
	}
	c.get(key{1})
	check(t, c.put(key{8}, contents(8, 9_000)))
	var left []byte
	for i := range byte(9) {
		if c.get(key{i}) != nil {
			left = append(left, i)
		}
	}
	if entries, size, err := c.Usage(); !bytes.Equal(left, []byte{1, 3, 4, 5, 6, 7, 8}) || entries != len(left) || size > c.limit || err != nil {
		t.Errorf("entries %v are left; the usage is %d, %d, %v", left, entries, size, err)
	}

	check(t, c.Clear())
	_, err := os.Stat(other)
	check(t, err)
	if entries, size, err := c.Usage(); entries != 0 || size != 0 || err != nil {
		t.Errorf("after clearing: %d, %d, %v", entries, size, err)
	}
}

func TestTheLimitHolds(t *testing.T) {
	c := Cache{t.TempDir(), 100 * blockSize}
	holds := func() {
		if _, size, err := c.Usage(); size > c.limit || err != nil {
			t.Fatalf("the cache has %d bytes, %v", size, err)
		}
	}
	putAny := func(random *rand.Rand) error {
		return c.put(key{byte(random.IntN(100))}, contents(0, random.IntN(20*blockSize)))
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		for range 10 {
			check(t, putAny(random))
			holds()
		}
		if seed%2 == 0 { // as after a process that was killed while it trimmed
			check(t, c.remove(tallyName))
		}
		var writers sync.WaitGroup
		for writer := range uint64(4) {
			writers.Go(func() {
				random := rand.New(rand.NewPCG(seed, 1+writer))
				for range 5 {
					_ = putAny(random) // another writer may trim it away
				}
			})
		}
		writers.Wait()
		holds()
	}
	if c.put(key{1}, contents(0, int(c.limit))) == nil {
		t.Error("an entry took the whole cache")
	}
}

func TestEntriesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no mode")
	}
	c := Cache{filepath.Join(t.TempDir(), "new"), CacheLimit}
	check(t, c.put(key{1}, []byte("code")))
	for _, path := range []string{c.Dir, c.path(key{1})} {
		if info, err := os.Stat(path); err != nil || info.Mode()&0o077 != 0 {
			t.Errorf("%s: %v, %v", path, info, err)
		}
	}
	check(t, os.Link(c.path(key{1}), c.path(key{2})))
	if c.get(key{1}) == nil || c.get(key{2}) != nil {
		t.Error("an entry must be found under its own key, and no other")
	}
	check(t, os.Chmod(c.path(key{1}), 0o666))
	if c.get(key{1}) != nil {
		t.Error("an entry that others can write was used")
	}
}

// Each writer is killed at a random moment, while another and this process use the same entries.
func TestKillingAWriter(t *testing.T) {
	const variable, keys, size = "OCLCC_TEST_WRITE_TO", 4, 1 << 20
	if dir := os.Getenv(variable); dir != "" {
		for i := range 1000 {
			check(t, Cache{dir, CacheLimit}.put(key{byte(i % keys)}, contents(byte(i%keys), size)))
			if i == keys {
				fmt.Println("all are there")
			}
		}
		return
	}
	c, random := Cache{t.TempDir(), CacheLimit}, rand.New(rand.NewPCG(1, 0))
	allAreWhole := func() {
		for i := range byte(keys) {
			if got := c.get(key{i}); !bytes.Equal(got, contents(i, size)) {
				t.Errorf("entry %d has %d bytes", i, len(got))
			}
		}
	}
	for range 5 {
		var writers [2]*exec.Cmd
		for i := range writers {
			writers[i] = exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
			writers[i].Env = append(os.Environ(), variable+"="+c.Dir)
			out, err := writers[i].StdoutPipe()
			check(t, errors.Join(err, writers[i].Start()))
			_, err = bufio.NewReader(out).ReadString('\n')
			check(t, err)
		}
		for _, w := range writers {
			allAreWhole()
			time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
			_ = w.Process.Kill()
			_ = w.Wait()
		}
		allAreWhole()
	}
	check(t, c.Clear())
	if left, _ := filepath.Glob(filepath.Join(c.Dir, "*.*")); left != nil {
		t.Errorf("%v are left", left)
	}
}
