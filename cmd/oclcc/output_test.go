//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func mustDo(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestOutputIsNeverAnInput(t *testing.T) {
	source := "#include \"inc\"\n" + storeKernel
	inFolder(t, "k", source, "inc", "\n", "options", "-w")
	mustDo(t, os.Symlink("k", "soft"), os.Link("k", "hard"))
	for _, line := range []string{
		"-o k", "-o ./k", "-o soft", "-o hard", "-o inc", "-o options", "-E -o k", "-MD -MF inc", "--header=inc", "--descriptors=k",
	} {
		refuse(t, "k @options "+line, "it is also an input")
	}
	if contents(t, "k") != source || contents(t, "inc") != "\n" {
		t.Error("an input has changed")
	}
	wantFiles(t, "hard inc k options soft")
}

func TestOutputKeepsLinksAndModes(t *testing.T) {
	inFolder(t, "k.cl", storeKernel, "real/old.spv", "earlier", "locked.spv", "earlier")
	mustDo(t, os.Symlink("real/old.spv", "old.spv"), os.Symlink("real/new.spv", "new.spv"),
		os.Chmod("real/old.spv", 0o660), os.Chmod("locked.spv", 0o444))
	want := succeed(t, "k.cl -o -")
	for _, name := range []string{"old.spv", "new.spv"} {
		if succeed(t, "k.cl -o "+name); contents(t, "real/"+name) != want {
			t.Errorf("%s was not written through", name)
		}
	}
	if info, err := os.Stat("old.spv"); err != nil || info.Mode().Perm() != 0o660 {
		t.Errorf("the mode has changed: %v, %v", info, err)
	}
	refuse(t, "k.cl -o locked.spv", "it is read-only")
}

func TestOutputToStreams(t *testing.T) {
	inFolder(t, "k.cl", storeKernel)
	succeed(t, "k.cl -o /dev/null")
	mustDo(t, syscall.Mkfifo("fifo", 0o600))
	reader, err := os.OpenFile("fifo", os.O_RDONLY|syscall.O_NONBLOCK, 0)
	mustDo(t, err)
	defer reader.Close()
	succeed(t, "k.cl -o fifo")
	if got, err := io.ReadAll(reader); err != nil || string(got) != succeed(t, "k.cl -o -") {
		t.Errorf("the pipe gives %d bytes, %v", len(got), err)
	}
}

func TestFailedWriteLeavesEarlierOutput(t *testing.T) {
	putCommandOnPath(t)
	inFolder(t, "k.cl", storeKernel, "k.spv", "earlier")
	// A limit on file size fails a write as a full disk does.
	messages, err := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 0; oclcc k.cl").CombinedOutput()
	if err == nil || !strings.Contains(string(messages), "cannot write 'k.spv'") || contents(t, "k.spv") != "earlier" {
		t.Errorf("got %v: %s", err, messages)
	}
	wantFiles(t, "k.cl k.spv")
}
