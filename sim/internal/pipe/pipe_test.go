package pipe

import "testing"

func TestPacketsWaitForEarlierReservations(t *testing.T) {
	p := New(2, 3)
	for range 4 { // around the ring
		first, second := p.Reserve(Writer, 1), p.Reserve(Writer, 1)
		copy(first.Packet(0), "ab")
		copy(second.Packet(0), "cd")
		if second.Commit(); p.Count() != 0 || p.Reserve(Writer, 2) != nil || p.Reserve(Reader, 1) != nil {
			t.Fatal("a packet passed an open reservation, or the pipe took too many")
		}
		first.Commit()
		got := make([]byte, 7)
		if n := p.Read(got); n != 2 || string(got[:4]) != "abcd" {
			t.Fatalf("got %d packets: %q", n, got)
		}
	}
}
