"""Hit points, strain, surgery and the Medic, after *Orc Rehab*."""
