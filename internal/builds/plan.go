package builds

// The slots of a program's parts in the cache are those of single kernels, and this one for the rest or the whole.
const slotOfAll = "all"

func slotAlone(kernel string) string { return "kernel " + kernel }

// aloneAtMost returns how many kernels of a program are built alone, before the next one brings all the others.
//
// A kernel that is built alone costs no time for others that may never run. But each build has a fixed cost, which a
// host that runs them all would pay over and over, so the builds are rationed. They are counted and not timed, so that
// the same calls give the same parts, and a driver's own cache knows them.
func (s *source) aloneAtMost() int {
	// On Intel's runtime the fixed cost is that of about 1.5 KB of a module, so these are a twentieth and a fifth.
	const cheap, dear = 32 << 10, 8 << 10
	const share = 8
	switch {
	case s.Device.IsPoCL(), len(s.kernels) == 1:
		return 0 // PoCL makes a kernel's code only as it is launched
	case s.Device.IsMesa():
		return len(s.kernels) // the fixed cost is a millisecond
	}
	return max(1, len(s.Code)/cheap, min((len(s.kernels)+share-1)/share, len(s.Code)/dear))
}
